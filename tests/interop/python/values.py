"""Scalars, text and identity."""


def test_scalars_are_the_same_values() -> None:
    assert [type(value) for value in scalars()] == [type(None), bool, int, int, float]
    nothing, _, zero, big, half = scalars()
    assert nothing is None and not zero and big + half == 2**64 + 0.5 and echo(-7) // 2 == -4


def test_text_arrives_as_pythons_own() -> None:
    assert type(word()) is str and word() == "né" and len(word()) == 2
    assert type(binary()) is bytes and binary() == b"\xff" and echo(b"\xff") == b"\xff"
    assert type(Money(1).label) is str and type(pair()[1]) is str
    assert [type(item) for item in pair()] == [int, str]


def test_an_object_comes_back_as_itself() -> None:
    for own in [object(), [1], {}, len, Money(1), numbers()]:
        assert echo(own) is own
    assert Money(1) is not Money(1)
