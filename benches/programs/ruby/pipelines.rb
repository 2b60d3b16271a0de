# Enumerable methods feeding each other.
scale = Integer(ARGV.fetch(0, 1))

class Naturals
  include Enumerable

  def initialize(limit) = @limit = limit
  def each(&) = @limit.times(&)
end

total = 0
doubled = Naturals.new(600_000 * scale).select { |n| (n % 3).zero? }.map { |n| n * 2 }
doubled.each_with_index { |n, index| total += n - index }
total += doubled.group_by { |n| n % 100 }.sum { |key, group| key * group.size }
total += doubled.each_slice(5).flat_map { |slice| slice.first(2) }.filter_map { |n| n / 4 if (n % 4).zero? }.inject(:+)
puts total
