"""Exceptions of like kinds."""


def test_like_kinds_match() -> None:
    kinds = {"zero": ZeroDivisionError, "type": TypeError, "key": KeyError, "index": IndexError}
    for name, kind in {**kinds, "value": ValueError, "member": AttributeError, "other": Exception}.items():
        error = raises(kind, lambda name=name: fail_with(name))
        assert "no good" in str(error) and isinstance(error, kind) and isinstance(error, Exception)
    raises(LookupError, lambda: fail_with("key"))


def test_unlike_kinds_do_not() -> None:
    raises(KeyError, lambda: raises((IndexError, ValueError), lambda: fail_with("key")))


def test_an_exception_survives_a_round_trip() -> None:
    error = StopAsyncIteration("mine")

    def fail(_: int) -> None:
        raise error

    assert raises(StopAsyncIteration, lambda: twice(1, block=fail)) is error


def test_only_exceptions_can_be_raised() -> None:
    def misuse() -> None:
        raise Money(1)

    raises(TypeError, misuse)
