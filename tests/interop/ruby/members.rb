# Members, calls, keywords and blocks.

def test_members_are_read_set_and_called
  money = Money.new(5)
  money.cents += 1
  assert_equal [6, 7, "7 cents", "7 cents"], [money.cents, money.add(1), money.describe, money.send(:describe)]
  assert_equal "7 cents", money.method(:describe).call
  assert Money === money && money.is_a?(Money) && !(Money === 1)
  assert money.respond_to?(:describe) && money.respond_to?(:cents=) && !money.respond_to?(:absent)
  assert_equal [true, false], [Money.new(0).is_zero, money.zero?]
  assert_equal [], %i[cents describe] - money.methods
end

def test_a_missing_member_is_a_no_method_error
  error = assert_raises(NoMethodError) { Money.new(1).cnets }
  assert_equal [NoMethodError, :cnets], [error.class, error.name]
  assert_equal "undefined method 'cnets' for an instance of Money. Did you mean 'cents'?", error.message
  assert_raises(NoMethodError) { Money.new(1).call }
end

def test_keywords_and_blocks_pass
  assert_equal %w[A! A? A], [shout("a"), shout("a", suffix: "?"), shout(*%w[a], **{ suffix: "" })]
  assert_equal 7, Money.new(1).add(2, times: 3)
  assert_equal [81, 3], [twice(3) { |number| number * number }, twice(1, &:succ)]
  assert_equal 4, twice(1, ->(number) { number * 2 })
  assert_equal [3, 6], [2, 3].map(&Money.new(1).method(:add))
end

def test_jumps_pass_through
  assert_equal :out, twice(1) { break :out }
  assert_equal :out, catch(:done) { twice(1) { throw :done, :out } }
end

def test_evaluated_code_sees_the_scope
  assert_equal "A!", instance_eval('shout("a")', __FILE__, __LINE__)
end
