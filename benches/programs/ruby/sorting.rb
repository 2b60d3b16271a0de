# The built-in sorts, and one written by hand.
scale = Integer(ARGV.fetch(0, 1))

def quicksort(items)
  return items if items.size < 2

  pivot, *rest = items
  [*quicksort(rest.select { |n| n < pivot }), pivot, *quicksort(rest.select { |n| n >= pivot })]
end

numbers = Array.new(20_000 * scale) { |n| n * 48_271 % 1_000_003 * n % 999_983 }
sorted = [quicksort(numbers), numbers.sort, numbers.sort_by(&:-@), numbers.sort { |a, b| (b % 1000) <=> (a % 1000) }]
pairs = numbers.first(5000 * scale).sort_by { |n| [n % 10, n.to_s] }
puts "#{sorted.map { |items| items[1000] % 1000 }} #{numbers.map(&:to_s).sort[1000]} #{pairs[1000]} #{numbers.max(3)}"
