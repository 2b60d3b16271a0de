"""Operators and iteration."""


def test_operators_are_the_objects_own() -> None:
    assert (Money(1) + Money(2)).cents == 3 and (Money(2) * 3).cents == 6 and (-Money(2)).cents == -2
    assert Money(1) == Money(1) and Money(1) != Money(2) and Money(1) != 1 and Money(1) < Money(2) > Money(0)
    assert (str(Money(1)), repr(Money(1)), f"{Money(1)} {Money(1)!r:>9}") == ("$1", "Money(1)", "$1  Money(1)")
    assert f"{Money(1):>3}" == " $1"
    raises(TypeError, lambda: Money(1) - Money(1))


def test_objects_sort_and_serve_as_keys() -> None:
    assert sorted([Money(2), Money(3), Money(1)]) == [Money(1), Money(2), Money(3)]
    assert max(Money(2), Money(1)).cents == 2
    assert {Money(2): "found"}[Money(2)] == "found" and len({Money(1), Money(1)}) == 1


def test_a_container_is_indexed_and_iterated() -> None:
    shelf = Shelf()
    shelf[0] += 1
    assert len(shelf) == 3 and shelf[0] == 11 and 20 in shelf and 21 not in shelf and shelf
    first, *rest = shelf
    assert (first, rest, sum(shelf), list(zip(shelf, "a", strict=False))) == (11, [20, 30], 61, [(11, "a")])
    iterator = iter(shelf)
    assert next(iterator) == 11 and list(iterator) == [20, 30] and next(iterator, None) is None
    assert not isinstance(shelf, list)
    raises(TypeError, lambda: iter(Money(1)))
