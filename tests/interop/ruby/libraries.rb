# The standard library, on foreign data.

require "json"

def test_json
  expected = '{"numbers":[3,1,2],"prices":{"tea":3},"pair":[1,"one"],"money":"$1"}'
  assert_equal expected, JSON.generate({ numbers:, prices:, pair:, money: Money.new(1) })
  assert_equal ["[3,1,2]", "{\n  \"tea\": 3\n}"], [numbers.to_json, JSON.pretty_generate(prices)]
end

def test_format
  assert_equal "3 1 2 $1 Money(1)", format("%d %d %d %s %p", *numbers, Money.new(1), Money.new(1))
  assert_equal ["3-1-2", "003 3"], ["%d-%d-%d" % numbers, format("%03<tea>d %{tea}", prices)]
end

def test_enumerable
  assert_equal [[3, 10], [1, 20], [2, 30]], numbers.zip(Shelf.new)
  assert_equal [[[10, 20], [30]], [40]], [Shelf.new.each_slice(2).to_a, Shelf.new.lazy.map { _1 * 4 }.first(1)]
  assert_equal [Set[1, 2, 3], { 3 => "tea" }], [numbers.to_set, prices.invert]
end
