import random
for seed in (0, 42, 2**70, 1.5):
    random.seed(seed)
    cards = list(range(6))
    random.shuffle(cards)
    print(random.random(), random.randint(1, 6), random.getrandbits(70), cards, random.sample("abcdef", 2), random.choice("xyz"))
