# What only Python has.

def python(code) = DLR.eval("python", code)

def test_invalid_text_is_an_error
  assert_raises(ArgumentError) { echo("\xff") }
end

def test_a_symbol_is_text_that_comes_back
  assert_equal ["str", :tea, [:tea]], [type_of(:tea), echo(:tea), python("lambda key: {key: 1}").call(:tea).keys]
end

def test_a_dicts_default_applies_after_its_keys
  tally = Tally.new(tea: 3)
  assert_equal [3, 0, false], [tally[:tea], tally[:jam], tally.key?(:jam)]
end

def test_the_container_decides_whether_keys_are_equal
  assert python("{1: 2}").key?(1.0)
end

def test_pythons_methods_are_the_fallback_and_overrides_win
  assert_equal [[3, 1, 2], 4], [numbers.copy, prices.setdefault("jam", 4)]
  loud = Shouting.new(["a"])
  assert_equal ["A", -1, true], [loud[0], loud.count, Array === loud]
end

def test_a_callable_member_is_read_unless_it_has_parentheses
  money = Money.new(1)
  money.label = python("lambda: 'called'")
  assert_equal %w[called called called], [money.label.call, money.label(), money.label.()]
end

def test_a_class_has_a_name_although_its_instances_do_too
  assert_equal "Pet", python("type('Pet', (), {'name': property(str)})").new.class.name
end

def test_getattr_is_honoured
  assert_equal "dynamic whatever", Anything.new.whatever
end

def test_an_operator_falls_back_on_the_right_operand
  assert_equal [6, true], [(3 * Money.new(2)).cents, Money.new(2) > Money.new(1)]
end

def test_a_generator_is_enumerated_lazily
  session = Session.new
  assert_equal [[1, 4], 2], [session.squares.first(2), session.log.size]
  assert_equal [4, 16], session.squares.lazy.select(&:even?).first(2)
  letters = python("iter('a')")
  assert_equal "a", letters.next
  assert_raises(StopIteration) { letters.next }
end

def test_pythons_exceptions_are_rescued_and_raised
  error = assert_raises(OwnError) { fail_with("other") }
  assert_equal ["no good"], error.args
  assert Session.new.guard { raise error }.equal?(error)
  assert_equal("again", Session.new.guard { raise OwnError, "again" }.message)
  assert_raises(SystemExit) { Session.new.guard { exit } }
  assert !(StandardError === assert_raises(Exception) { python("raise KeyboardInterrupt") })
end

def leave_early(session) = session.guard { return :returned }

def test_jumps_run_pythons_finally
  session = Session.new
  outcomes = [session.guard { break :broke }, leave_early(session), catch(:up) { session.guard { throw :up, :threw } }]
  assert_equal [%i[broke returned threw], ["finally"] * 3], [outcomes, session.log]
end

def test_a_python_class_cannot_be_subclassed
  assert assert_raises(TypeError) { Class.new(Money) }.message.include?("another language")
end

def test_code_is_loaded
  greetings = DLR.import_module("python", "greetings")
  assert_equal ["hello, Ada", "hello", "hello"], [greetings.greet("Ada"), greetings::GREETING, greetings.GREETING]
  DLR.load("greetings.py")
  assert_equal "hello, Bo", greet("Bo")
  assert_raises(ArgumentError) { DLR.eval("perl", "1") }
  assert_raises(SyntaxError) { python("def") }
end
