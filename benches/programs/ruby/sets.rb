# Membership, and the algebra of sets and arrays.
scale = Integer(ARGV.fetch(0, 1))
size = 100_000 * scale

evens = Set.new((0...size).step(2))
thirds = (0...size).step(3).to_set
total = (evens & thirds).size + (evens | thirds).size + (evens - thirds).size + (evens ^ thirds).size
total += (0...size).count { |n| thirds.include?(n) }

seen = Set.new
size.times { |n| total += 1 if seen.add?("w#{n * n % 10_007}") }
(size / 10).times { |n| total += 1 if Set[n % 5, n % 7].subset?(Set[0, 1, 2, 3]) }
puts total + (evens.to_a - thirds.to_a).size + (evens.to_a + thirds.to_a).uniq.size
