# Lists and mappings, by reference and in Ruby's dialect.

def test_a_list_has_arrays_methods
  items = numbers
  assert_equal [[1, 2, 3], [3, 1, 2]], [items.sort, items]
  assert items.sort!.equal?(items) && items == [1, 2, 3]
  items << 4
  items.unshift(0)
  items[6] = 6
  assert_equal [6, nil, nil, 0, [1, 2]], [items.pop, items.pop, items[9], items.shift, items[0..1]]
  assert_equal [[1, 2, 3, 4, 0], [0, 1, 2, 3, 4], [1]], [items + [0], [0] + items, [1, 9] & items]
  assert_equal ["[1, 2, 3, 4]", "1-2-3-4", [1, 2, 3, 4, 5]], [items.inspect, items.join("-"), [items, 5].flatten]
  items.select!(&:even?)
  assert_equal [2, 4], items
  assert_equal [2, 4], items.dup.push(1) && items
end

def test_a_list_may_hold_itself
  items = numbers
  assert_equal "[3, 1, 2, [...]]", (items << items).inspect
end

def test_a_block_may_change_the_list
  items = numbers
  items.each_with_index { |item, index| items[index] = item * 2 }
  items.map! { |item| item + 1 }
  assert_equal [7, 3, 5], items
end

def test_a_mapping_has_hashs_methods
  table = prices
  table["jam"] = 4
  assert table == { "tea" => 3, "jam" => 4 }
  assert_equal({ "tea" => 3, "jam" => 4 }, table)
  assert_equal [nil, 0, true, %w[jam tea]], [table["ham"], table.fetch("ham", 0), table.key?("tea"), table.keys.sort]
  assert_equal [7, { "jam" => 4 }], [table.sum { |_, price| price }, table.select { |_, price| price > 3 }]
  table.transform_values!(&:succ)
  assert_equal [5, '{"tea" => 4}', { "tea" => 4, a: 1 }], [table.delete("jam"), table.inspect, { **table, a: 1 }]
  assert_raises(KeyError) { table.fetch("absent") }
end

def test_a_symbol_finds_a_text_key
  table = prices
  table[:tea] += 1
  assert_equal [{ "tea" => 4 }, 4, 4], [table.dup, table.fetch(:tea), table.delete(:tea)]
  assert table.empty?
end

def price_of(tea:) = tea

def test_a_mapping_spreads_as_keywords
  assert_equal 3, price_of(**prices)
end

def test_they_pass_for_arrays_and_hashes
  assert Array === numbers && numbers.is_a?(Array) && Hash === prices && !(Array === prices)
  first, *rest = numbers
  assert_equal [3, [1, 2], [[1, 3]]], [first, rest, [numbers].map { |a, b| [b, a] }]
  [numbers, prices] => [Array[3, *others], { tea: Integer => price }]
  assert_equal [[1, 2], 3], [others, price]
end

def test_a_tuple_is_a_frozen_array
  assert Array === pair && pair.frozen? && !numbers.frozen?
  assert_raises(FrozenError) { pair << 2 }
  assert_raises(FrozenError) { pair[0] = 2 }
  assert_equal :found, { [1, "one"] => :found }[pair]
end
