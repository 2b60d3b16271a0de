def spread(first, *rest, last=None): return first, len(rest), rest[-1], last
class Holder:
    def __init__(self, *items): self.count = len(items)
numbers = range(2000)
print(spread(*numbers, last=1), max(*numbers, key=lambda n: -n), Holder(*numbers).count, len(next(zip(*[[n] for n in numbers]))))
