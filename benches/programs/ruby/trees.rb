# Short-lived and long-lived binary trees.
scale = Integer(ARGV.fetch(0, 1))

def build(depth) = depth.zero? ? [nil, nil] : [build(depth - 1), build(depth - 1)]

def count(tree)
  left, right = tree
  left.nil? ? 1 : 1 + count(left) + count(right)
end

kept = Array.new(scale) { build(14) }
puts "#{(60 * scale).times.sum { count(build(12)) }} #{kept.sum { |tree| count(tree) }}"
