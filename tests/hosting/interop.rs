//! Each language using the other's objects.

use crate::support::{Session, assert_says, stressed};

/// A scope with `fixtures/shapes.py` and `fixtures/stack.rb` in it, and an engine for `language`.
fn session(language: &str) -> Session {
    let s = Session::new(stressed(), language);
    for file in ["tests/hosting/fixtures/shapes.py", "tests/hosting/fixtures/stack.rb"] {
        s.engine.runtime().engine_for_file(file).unwrap().execute_file::<()>(file, &s.scope).unwrap();
    }
    s
}

/// Makes a test of each group of expressions, which must all be true.
macro_rules! checks {
    ($language:literal; $($name:ident: $($code:literal),+;)*) => {$(
        #[test]
        fn $name() {
            let s = session($language);
            $(s.check($code);)+
        }
    )*};
}

checks! {
    "ruby";
    ruby_uses_python_objects:
        "square = Square.new(3); square.side == 3 && square.area == 9",
        "square.side = 4; square.area() == 16 && square.method(:area).call == 16",
        "Square === square && \"#{square}\" == 'square 4'";
    ruby_sorts_and_hashes_python_objects:
        "[Square.new(2), Square.new(1)].sort.map(&:side) == [1, 2]",
        "{ Square.new(2) => :found }[Square.new(2)] == :found";
    ruby_passes_keywords_and_blocks:
        "py_label('a', suffix: '?') == 'A?'",
        "py_map([1, 2]) { |x| x * 10 }.to_a == [10, 20]",
        "py_map([1], ->(x) { x + 1 })[0] == 2";
    ruby_gets_python_text_as_its_own:
        "py_text.is_a?(String) && py_text.length == 2",
        "py_bytes.bytes == [255]";
    ruby_uses_a_python_list_by_reference:
        "py_list.sort == [1, 2, 3] && py_list[0] == 3",
        "py_list << 4; py_list.size == 4 && py_list.map { |x| x * 2 } == [6, 2, 4, 8]",
        "Array === py_list && [3, 1, 2, 4] == py_list";
    ruby_uses_a_python_dict_by_reference:
        "py_dict['one'] == 1 && py_dict[:one] == 1 && py_dict['absent'].nil?",
        "py_dict['two'] = 2; py_dict.map { |key, value| key * value } == %w[one twotwo]";
    ruby_iterates_a_generator_lazily:
        "py_squares().first(3) == [1, 4, 9]";
    ruby_rescues_python_exceptions:
        "begin; py_reject(); rescue => e; e.message == 'not a shape'; end",
        "begin; py_reject(); rescue ShapeError; true; end",
        "begin; py_label(1); rescue NoMethodError; true; end";
    ruby_s_exception_survives_a_round_trip:
        "error = StackError.new('x'); py_catch { raise error }.equal?(error)",
        "py_catch { {}.fetch(:absent) } == 'key'";
    ruby_s_break_runs_python_s_finally:
        "log = []; py_guard(log) { break :out } == :out && log == ['finally']";
}

checks! {
    "python";
    python_uses_ruby_objects:
        "stack = Stack(1, 2)\nstack.push(3) is stack and stack.size() == 3",
        "stack.name = 'pile'\nstack.name == 'pile' and str(stack) == 'pile of 3'",
        "isinstance(stack, Stack) and len(stack) == 3 and stack[0] == 1",
        "Stack().is_empty() and not hasattr(stack, 'secret')";
    python_iterates_a_ruby_enumerable:
        "[x * 2 for x in Stack(1, 2)] == [2, 4]",
        "2 in Stack(1, 2)";
    python_passes_keywords_and_blocks:
        "rb_label('a', suffix='?') == 'A?'",
        "rb_twice(3, block=lambda x: x * x) == 81";
    python_uses_a_ruby_array_by_reference:
        "RB_ARRAY.append(0)\nRB_ARRAY.sort()\nRB_ARRAY == [0, 1, 2, 3]",
        "isinstance(RB_ARRAY, list) and RB_ARRAY[1:3] == [1, 2] and sum(RB_ARRAY) == 6";
    python_uses_a_ruby_hash_by_reference:
        "RB_HASH['one'] == 1 and RB_HASH['two'] == 2 and RB_HASH.get('absent', 0) == 0",
        "RB_HASH['three'] = 3\nsorted(RB_HASH.keys()) == ['one', 'three', 'two']";
    python_sees_a_symbol_as_text_that_goes_back:
        "isinstance(RB_SYMBOL, str) and RB_SYMBOL == 'name'",
        "globals()['rb_symbol?'](RB_SYMBOL)";
    python_catches_ruby_exceptions:
        "error = py_catch(rb_overflow)\nisinstance(error, StackError) and str(error) == 'too tall'",
        "py_catch(lambda: rb_fetch(RB_HASH, 'absent')) == 'key'";
}

#[test]
fn a_missing_member_is_the_caller_s_own_error() {
    assert_eq!(session("ruby").fail("Square.new(1).volume").type_name(), "NoMethodError");
    assert_eq!(session("python").fail("Stack().volume").type_name(), "AttributeError");
}

#[test]
fn one_traceback_shows_both_languages() {
    let error = session("python").fail("py_guard([], rb_overflow)");
    assert_says(&error, "StackError: too tall");
    let sources: Vec<&str> = error.frames().iter().map(|frame| frame.source_name()).collect();
    assert_eq!(sources, ["tests/hosting/fixtures/stack.rb", "tests/hosting/fixtures/shapes.py", "<string>"]);
}
