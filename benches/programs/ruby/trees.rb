# Short-lived and long-lived binary trees.
def build(depth) = depth.zero? ? [nil, nil] : [build(depth - 1), build(depth - 1)]

def count(tree)
  left, right = tree
  left.nil? ? 1 : 1 + count(left) + count(right)
end

kept = build(17)
puts "#{600.times.sum { count(build(12)) }} #{count(kept)}"
