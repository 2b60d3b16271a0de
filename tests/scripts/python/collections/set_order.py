print({3, 1, 2}, set([10, 2, 33, -1]), list(frozenset([64, 8, 0])))
squares = set()
for number in range(30):
    squares.add(number * number % 97)
print(squares)
print(hash(()), hash((1, 2.5, (3,))), hash(frozenset([1, 2, 3])))


class Wide:
    def __hash__(self):
        return 2**63 - 1


print(hash(Wide()))



class Hashed(set):
    def __hash__(self):
        return 7


member = Hashed()
print(member in {member}, {1} in {frozenset([1])})
