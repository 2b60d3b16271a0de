# Exceptions of like kinds.

def test_like_kinds_match
  kinds = { "zero" => ZeroDivisionError, "type" => TypeError, "key" => KeyError, "index" => IndexError }
  kinds.merge("value" => ArgumentError, "member" => NoMethodError, "other" => StandardError).each do |name, kind|
    error = assert_raises(kind) { fail_with(name) }
    assert error.message.include?("no good") && error.is_a?(kind) && StandardError === error
  end
end

def test_unlike_kinds_do_not
  assert_raises(IndexError) { assert_raises(KeyError) { fail_with("index") } }
end

def test_an_exception_survives_a_round_trip
  error = StopIteration.new("mine")
  assert assert_raises(StopIteration) { twice(1) { raise error } }.equal?(error)
end

def test_an_exception_has_a_backtrace_and_can_be_raised_again
  error = assert_raises(StandardError) { fail_with("other") }
  assert(error.backtrace.any? { |line| line.include?("exceptions.rb") })
  assert assert_raises(StandardError) { raise error }.equal?(error)
  assert_raises(TypeError) { raise Money.new(1) }
end
