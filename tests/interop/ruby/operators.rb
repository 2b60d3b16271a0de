# Operators and iteration.

def money(cents) = Money.new(cents)

def test_operators_are_the_objects_own
  assert_equal [3, 6, -2], [money(1) + money(2), money(2) * 3, -money(2)].map(&:cents)
  assert money(1) == Money.new(1) && money(1) != money(2) && money(1) != 1 && money(1) < money(2)
  assert_equal ["$1", "Money(1)", "$1 [Money(1)]"], [money(1).to_s, money(1).inspect, "#{money(1)} #{[money(1)]}"]
  assert_raises(NoMethodError) { money(1) - money(2) }
end

def test_objects_sort_and_serve_as_keys
  assert_equal [1, 2, 3], [money(2), money(3), money(1)].sort.map(&:cents)
  assert_equal [2, 1], [[money(2), money(1)].max.cents, [money(1), money(1)].uniq.size]
  assert_equal :found, { money(2) => :found }[money(2)]
  assert_equal nil, money(1) <=> "text"
end

def test_a_container_is_indexed_and_enumerable
  shelf = Shelf.new
  shelf[0] += 1
  assert_equal [3, 11, true, false], [shelf.size, shelf[0], shelf.include?(20), shelf.include?(21)]
  assert_equal [[11, 20, 30], [11, 20, 30], 61], [shelf.to_a, [*shelf], shelf.sum]
  assert_equal [[11, 0], [20, 1]], shelf.each_with_index.first(2)
  assert_equal({ true => [11], false => [20, 30] }, shelf.group_by(&:odd?))
  assert_raises(TypeError) { shelf.dup }
  assert !shelf.empty? && Enumerable === shelf && !(Array === shelf) && !(Enumerable === money(1))
end
