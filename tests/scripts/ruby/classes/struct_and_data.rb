require_relative "../support/failure"

Pair = Struct.new(:left, :right) do
  def sum = left + right
end
pair = Pair.new(1, 2)
pair.left += 1
pair[:right] = 5
p pair, pair.sum, pair.to_a, pair.to_h, pair[0], pair == Pair.new(2, 5), Pair.members, Pair.new(right: 1), Pair.new
p({ pair => 1 }[Pair.new(2, 5)], pair.each.to_a, Struct.new(:a, keyword_init: true).new(a: 1))
failure { Pair.new(1, 2, 3) }
failure { pair[:nope] }
failure { pair[2] }
Size = Data.define(:width, :height) do
  def initialize(width:, height: 1) = super
end
size = Size.new(2, 3)
p size, size.with(height: 4), Size.new(width: 9), size.to_h, size.frozen?, size == Size[2, 3]
failure { Data.define(:a, :b).new(1) }
failure { Size.new(1, 2, 3) }
