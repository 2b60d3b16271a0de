# The names of an object's attributes count toward the memory limit.
# expect: memory
class Bag:
    pass
stem, bag = "a" * 10_000_000, Bag()
for n in range(20):
    setattr(bag, stem + str(n), n)
