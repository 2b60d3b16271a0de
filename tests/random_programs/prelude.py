LIMIT = 2**70
SCALE = 3


class Square:
    def __init__(self, size):
        self.size = size

    def measure(self, extra):
        return self.size + extra


class Circle(Square):
    def __init__(self, size):
        self.turns = 2
        super().__init__(size)

    def measure(self, extra):
        return super().measure(extra) * self.turns


def clip(number):
    return number if -LIMIT < number < LIMIT else 1


def check(number):
    if number > 1000:
        raise ValueError("too large")
    return number


def twice(function, number):
    return function(clip(function(number)))


def upto(count):
    for n in range(count):
        if n != 1:
            yield n


def redefine(kind, number):
    global SCALE
    if kind == 0:
        SCALE = number
    else:
        Square.measure = lambda self, extra: self.size - extra + number
