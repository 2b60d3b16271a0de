# Live views of the host's collections, and subclasses of its classes.

def test_a_change_reaches_the_host_or_is_an_error
  shelf = Shelf.new
  shelf.tags.push("b", "a").sort!
  assert_equal "a b", shelf.tag_line
  items = shared_numbers
  table = shared_prices
  items[0] = table["jam"] = 4
  assert_equal [[4, 1, 2], { "tea" => 3, "jam" => 4 }], [items, table]
  assert_raises(TypeError) { items << "text" }
  assert_equal [4, 1, 2], items
end

class Purse < Money
  def initialize(cents, owner)
    super(cents)
    @owner = owner
  end

  def describe = "#{@owner} has #{super}"
end

class Rack < Shelf; end

def test_a_host_class_can_be_subclassed
  purse = Purse.new(5, "Ada")
  purse.cents += 1
  assert_equal [7, "Ada has 7 cents", "$7"], [purse.add(1), purse.describe, purse.to_s]
  assert Money === purse && purse.is_a?(Money) && purse.is_a?(Purse) && purse == Money.new(7)
  assert_equal [8, 14], [(Money.new(1) + purse).cents, (purse + purse).cents]
  assert_equal [[11, 21, 31], 3, 20], [Rack.new.map(&:succ), Rack.new.size, Rack.new[1]]
end

def test_a_subclass_must_make_its_base
  assert assert_raises(TypeError) { Purse.allocate.cents }.message.include?("super")
end
