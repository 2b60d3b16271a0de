"""Members, calls, keywords and blocks."""


def test_members_are_read_set_and_called() -> None:
    money = Money(5)
    money.cents += 1
    assert money.cents == 6 and money.add(1) == 7 and isinstance(money, Money) and not isinstance(1, Money)
    describe = money.describe
    assert callable(describe) and describe() == "7 cents" and not callable(money)
    assert Money(0).is_zero() and not money.is_zero()
    assert {"cents", "describe"} <= set(dir(money))


def test_a_missing_member_is_an_attribute_error() -> None:
    error = raises(AttributeError, lambda: Money(1).cnets)
    assert type(error) is AttributeError and "'Money'" in str(error) and "Did you mean 'cents'?" in str(error)
    assert not hasattr(Money(1), "secret") and getattr(Money(1), "absent", 3) == 3
    raises(AttributeError, lambda: Money(1).absent())
    raises(AttributeError, lambda: setattr(Money(1), "absent", 1))
    raises(TypeError, lambda: Money(1)())


def test_keywords_and_blocks_pass() -> None:
    assert shout("a") == "A!" and shout("a", suffix="?") == "A?" and shout(*["a"], **{"suffix": ""}) == "A"
    assert Money(1).add(2, times=3) == 7
    assert twice(3, block=lambda number: number * number) == 81
    assert list(map(shout, "ab")) == ["A!", "B!"]
