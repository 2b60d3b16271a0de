"""Lists and mappings, by reference and in Python's dialect."""


def test_a_list_has_pythons_methods() -> None:
    items = numbers()
    assert items.sort() is None and items == [1, 2, 3] == items
    items.append(4)
    items += [5]
    items[0:1] = [0, 1]
    del items[-1]
    assert (items.pop(), items.pop(0), items.index(2), items[-1], items[::-1]) == (4, 0, 1, 3, [3, 2, 1])
    assert items + [0] == [1, 2, 3, 0] and [0] + items == [0, 1, 2, 3] and items * 2 == [1, 2, 3] * 2
    assert items < [2] and 2 in items and list(reversed(items)) == [3, 2, 1] and repr(items) == "[1, 2, 3]"
    raises(IndexError, lambda: items[3])
    raises(ValueError, lambda: items.remove(9))
    raises(TypeError, lambda: hash(items))
    items.append(items)
    assert repr(items) == "[1, 2, 3, [...]]"
    items.clear()
    assert not items


def test_a_mapping_has_pythons_methods() -> None:
    table = prices()
    table["jam"] = 4
    assert table == {"tea": 3, "jam": 4} == table and table.get("ham", 0) == 0 and "tea" in table and len(table) == 2
    assert sorted(table) == ["jam", "tea"] and sorted(table.items()) == [("jam", 4), ("tea", 3)]
    assert table.pop("jam") == 4 and table.setdefault("ham", 5) == 5 and (table | {"ham": 6})["ham"] == 6
    assert {**table} == dict(table) == (lambda **keywords: keywords)(**table) == {"tea": 3, "ham": 5}
    assert raises(KeyError, lambda: table["absent"]).args == ("absent",)
    del table["ham"]
    assert repr(table) == "{'tea': 3}" and "{tea}".format_map(table) == "3"


def test_a_view_of_a_mapping_is_live() -> None:
    table = prices()
    keys = table.keys()
    table["jam"] = 4
    assert len(keys) == 2 and keys == {"tea", "jam"} and keys & {"jam"} == {"jam"}


def test_they_pass_for_lists_and_dicts() -> None:
    assert isinstance(numbers(), list) and isinstance(prices(), dict) and not isinstance(prices(), list)
    match [numbers(), prices()]:
        case [[first, *rest], {"tea": int(price), **others}]:
            assert (first, rest, price, others) == (3, [1, 2], 3, {})
        case _:
            raise AssertionError("no match")


def test_a_frozen_list_cannot_change() -> None:
    fixed = pair()
    raises(TypeError, lambda: fixed.__setitem__(0, 2))
    raises((TypeError, AttributeError), lambda: fixed.append(2))
    assert fixed == (1, "one") and {(1, "one"): True}[fixed] and numbers() != (3, 1, 2)
