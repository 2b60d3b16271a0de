from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence


class Shape(ABC):
    @abstractmethod
    def area(self): ...
    @property
    @abstractmethod
    def name(self): ...
class Square(Shape):
    name = "square"
    def area(self): return 4
try:
    Shape()
except TypeError as error:
    print(error)
Shape.register(int)
print(Square().area(), isinstance(1, Shape), isinstance("", Shape), isinstance([], Sequence), isinstance({}, Mapping), isinstance(1, Iterable))
