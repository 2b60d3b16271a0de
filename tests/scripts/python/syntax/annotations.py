def f(a: int, *b: str, c: list[int] = [], **d: Later) -> int | None: pass
class Later:
    kind = float
    size: kind = 1
    name: "str"
print(f.__annotations__, Later.__annotations__)
def first[T](items: list[T]) -> T: return items[0]
class Box[T]:
    def __init__(self, item: T): self.item = item
type Pair = tuple[int, Missing]
Missing = str
print(first([3]), Box[int](4).item, Pair.__value__, first.__type_params__[0].__name__)
