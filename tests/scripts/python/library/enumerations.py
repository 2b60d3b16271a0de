from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto


class Colour(Enum):
    RED = 1
    GREEN = auto()
    CRIMSON = 1
    def shout(self): return self.name + "!"
class Level(IntEnum):
    LOW = 1
class Mode(StrEnum):
    FAST = auto()
class Access(Flag):
    READ = auto()
    WRITE = auto()
class Bits(IntFlag):
    A = 1
    B = 4
class Mixed(str, Enum):
    X = "x"
print(list(Colour), Colour(2), Colour["RED"].shout(), Colour.CRIMSON is Colour.RED, len(Colour), Colour, Enum("Pet", "CAT DOG").DOG.value)
print(Level.LOW + 1, Level.LOW, repr(Level.LOW), Mode.FAST, repr(Access.READ | Access.WRITE), ~Access.READ, repr(Bits.A | 4), Mixed.X, Mixed.X == "x")
try:
    Colour(9)
except ValueError as error:
    print(error)
