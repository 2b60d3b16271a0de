# The built-in sort, and one written by hand.
def quicksort(items)
  return items if items.size < 2

  pivot, *rest = items
  [*quicksort(rest.select { |n| n < pivot }), pivot, *quicksort(rest.select { |n| n >= pivot })]
end

numbers = Array.new(300_000) { |n| n * 48_271 % 1_000_003 * n % 999_983 }
puts "#{quicksort(numbers)[1000]} #{numbers.sort[1000]} #{numbers.sort_by(&:-@)[1000]}"
