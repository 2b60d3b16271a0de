# Hashes with integer, string and symbol keys: large ones, and many small ones.
scale = Integer(ARGV.fetch(0, 1))
size = 50_000 * scale

squares = (0...size).to_h { |n| [n * 7, n * n] }
names = {}
size.times { |n| names["key#{n}"] = n }
total = (0...size).sum { |n| squares.fetch(n, 0) + names["key#{n / 2}"] }
names.each { |key, value| total += key.size + value }
(0...size).step(3) { |n| names.delete("key#{n}") }
total += names.select { |_, value| value.even? }.transform_values { |value| value + 1 }.invert.size

defaults = { color: "red", size: 1, weight: 2.5 }
size.times do |n|
  options = defaults.merge(size: n, tags: { first: n })
  total += options[:size] + options.dig(:tags, :first) + options.slice(:color, :weight).size
end
puts total
