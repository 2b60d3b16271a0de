random = Random.new(42)
p random.rand, random.rand(100), random.rand(1..6), random.rand(2.5), random.rand(2**70), random.bytes(3), random.seed
p [1, 2, 3, 4, 5].shuffle(random: Random.new(1)), Random.new(2**40).rand(1000)
srand(7)
p rand(10), rand
