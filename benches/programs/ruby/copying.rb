# Shallow copies, deep copies by hand, and Marshal.
scale = Integer(ARGV.fetch(0, 1))

Account = Struct.new(:owner, :balance)

class Settings
  attr_reader :depth

  def initialize(depth)
    @depth = depth
    @name = "default"
  end
end

def deep_copy(value)
  case value
  when Hash then value.to_h { |key, item| [deep_copy(key), deep_copy(item)] }
  when Array then value.map { |item| deep_copy(item) }
  else value.dup
  end
end

state = Array.new(4000 * scale) do |i|
  { id: i, tags: %w[a b c], account: Account.new("owner#{i}", i), settings: Settings.new(i), grid: [[i, 1], [2, 3]] }
end
copies = Array.new(3) { deep_copy(state) } + Array.new(3) { state.map(&:clone) } + [Marshal.load(Marshal.dump(state))]
puts(copies.sum { |copy| copy.sum { |entry| entry[:account].balance + entry[:settings].depth } })
