# Scalars, text and identity.

def test_scalars_are_the_same_values
  assert_equal [NilClass, TrueClass, Integer, Integer, Float], scalars.map(&:class)
  assert scalars[2]
  assert_equal(-4, echo(-7) / 2)
end

def test_text_arrives_as_rubys_own
  assert_equal [String, "né", Encoding::UTF_8], [word.class, word, word.encoding]
  assert_equal [[255], Encoding::BINARY], [binary.bytes, echo(binary).encoding]
end

def test_only_a_result_can_be_changed
  assert_equal "né!", word << "!"
  assert_equal "1 cents!", Money.new(1).describe << "!"
  assert_raises(FrozenError) { Money.new(1).label << "!" }
  assert_raises(FrozenError) { pair[1] << "!" }
  assert_raises(FrozenError) { prices.each_key { |key| key << "!" } }
end

def test_an_object_comes_back_as_itself
  [Object.new, [1], {}, proc {}, Money.new(1), numbers].each { |own| assert echo(own).equal?(own) }
  assert !Money.new(1).equal?(Money.new(1))
end
