# Enumerable methods feeding each other.
class Naturals
  include Enumerable

  def initialize(limit) = @limit = limit
  def each(&) = @limit.times(&)
end

total = 0
Naturals.new(9_000_000).select { |n| (n % 3).zero? }.map { |n| n * 2 }.each_with_index { |n, index| total += n - index }
puts total
