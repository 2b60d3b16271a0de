"""Live views of the host's collections, and subclasses of its classes."""


def test_a_change_reaches_the_host_or_is_an_error() -> None:
    shelf = Shelf()
    shelf.tags.extend("ba")
    shelf.tags.sort()
    assert shelf.tag_line() == "a b"
    items, table = shared_numbers(), shared_prices()
    items[0] = table["jam"] = 4
    assert items == [4, 1, 2] and table == {"tea": 3, "jam": 4} and isinstance(items, list) and isinstance(table, dict)
    raises(TypeError, lambda: items.append("text"))
    assert items == [4, 1, 2]


class Purse(Money):
    def __init__(self, cents: int, owner: str) -> None:
        super().__init__(cents)
        self.owner = owner

    def describe(self) -> str:
        return f"{self.owner} has {super().describe()}"


class Rack(Shelf):
    pass


def test_a_host_class_can_be_subclassed() -> None:
    purse = Purse(5, "Ada")
    purse.cents += 1
    assert purse.add(1) == 7 and purse.describe() == "Ada has 7 cents" and str(purse) == "$7"
    assert isinstance(purse, Money) and isinstance(purse, Purse) and issubclass(Purse, Money)
    assert (Money(1) + purse).cents == 8 and (purse + purse).cents == 14 and purse == Money(7)
    assert list(Rack()) == [10, 20, 30] and len(Rack()) == 3 and Rack()[1] == 20


def test_a_subclass_must_make_its_base() -> None:
    assert "super().__init__" in str(raises(TypeError, lambda: Purse.__new__(Purse).cents))
