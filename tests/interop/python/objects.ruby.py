"""What only Ruby has."""

import dlr


def ruby(code: str) -> object:
    return dlr.eval("ruby", code)


def test_invalid_text_is_an_error() -> None:
    raises(ValueError, lambda: ruby(r'"\xff"'))


def test_text_in_another_encoding_is_converted() -> None:
    assert ruby('"né".encode("ISO-8859-1")') == "né" == ruby('"né".encode("UTF-16LE")')


def test_a_symbol_is_text_that_goes_back() -> None:
    symbol = ruby(":tea")
    assert isinstance(symbol, str) and symbol == "tea" and {"tea": 1}[symbol] == 1
    assert ruby("->(value) { value.class.name }")(symbol) == "Symbol" and type(symbol) is dlr.symbol


def test_text_finds_a_symbol_key_before_any_default() -> None:
    table = ruby("Hash.new(0).update(tea: 3, jam: 4)")
    table["tea"] += 1
    table["ham"] += 1
    del table["jam"]
    assert table.inspect() == '{tea: 4, "ham" => 1}'
    assert table["absent"] == 0 and table.get("absent") is None and "absent" not in table
    assert ruby("Hash.new { |hash, key| hash[key] = key * 2 }")["a"] == "aa"


def test_the_container_decides_whether_keys_are_equal() -> None:
    assert 1.0 not in ruby("{ 1 => 2 }")


def test_rubys_methods_are_the_fallback_and_overrides_win() -> None:
    assert numbers().first() == 3 and numbers().map(block=str) == ["3", "1", "2"]
    loud = Shouting(["a"])
    assert loud[0] == "A" and list(loud) == ["A"] and loud.count("a") == -1 and isinstance(loud, list)


def test_readers_are_values_that_can_also_be_called() -> None:
    point, size = Point(1, 2), Size(width=3, height=4)
    point.x = 5
    assert (point.x, point.y(), size.width, Money(1).cents()) == (5, 2, 3, 1)
    match point, size:
        case Point(x, y=2), Size(width=3, height=height):
            assert (x, height) == (5, 4)
        case _:
            raise AssertionError("no match")


def test_method_missing_is_honoured() -> None:
    assert Anything().whatever(1) == "dynamic whatever1"


def test_a_number_on_the_left_is_coerced() -> None:
    assert (3 * Money(2)).cents == 6 and str(1 + ruby("1r / 2")) == "3/2"


def test_each_is_iterated_lazily() -> None:
    session = Session()
    squares = iter(session)
    assert [next(squares), next(squares)] == [1, 4] and len(session.log) == 2
    assert list(ruby("1..3")) == [1, 2, 3] and sorted(ruby("Set[2, 1]")) == [1, 2]


def test_rubys_exceptions_are_caught_and_raised() -> None:
    error = raises(OwnError, lambda: fail_with("other"))
    assert isinstance(error, OwnError) and error.message() == "no good"

    def fail(exception: object) -> None:
        raise exception

    assert Session().guard(lambda: fail(error)) is error
    assert isinstance(Session().guard(lambda: fail(OwnError)), OwnError)
    assert isinstance(Session().guard(lambda: 1 / 0), ZeroDivisionError)
    raises(SystemExit, lambda: Session().guard(lambda: fail(SystemExit())))
    raises(BaseException, lambda: Session().guard(lambda: fail(KeyboardInterrupt())))
    assert not isinstance(raises(BaseException, lambda: ruby("raise Interrupt")), Exception)


def test_a_context_manager_sees_a_ruby_exception() -> None:
    import contextlib

    @contextlib.contextmanager
    def passing() -> object:
        yield

    with contextlib.suppress(OwnError), passing():
        fail_with("other")
    assert issubclass(OwnError, ruby("StandardError")) and not issubclass(OwnError, Money)


def test_a_ruby_class_cannot_be_subclassed() -> None:
    def subclass() -> None:
        class Purse(Money):
            pass

    assert "another language" in str(raises(TypeError, subclass))


def test_code_is_loaded() -> None:
    assert dlr.import_module("ruby", "greetings").greet("Ada") == "hello, Ada"
    assert dlr.import_module("ruby", "greetings").Greetings.GREETING == "hello"
    dlr.load("checks.rb")
    assert assert_equal(1, 1)
    raises(ValueError, lambda: dlr.eval("perl", "1"))
    raises(SyntaxError, lambda: ruby("def"))
