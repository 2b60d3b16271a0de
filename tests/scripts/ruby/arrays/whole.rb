numbers = [3, 1.5, -2, 2**62 - 1, 7]
p numbers.sum, [0.1].cycle.first(10).sum, [2**62 - 1, 2**62 - 1].sum, [1, 2r].sum, [].sum(0.0)
p([0.1].cycle.first(10).sum { it }, numbers.minmax, [4, 9, 1, 7].max(2), [4, 9, 1, 7].min(3), %w[b a c].max(5))
p [[1, "b"], [1, "a"], [0.5, "z"], [1]].sort, [1, [2]] <=> [1, ["x"]], [nil] <=> [nil]
p (1..20).to_a - [2, 3.0], (1..20).to_a & (15..40).to_a, [1, 1.0, "a", "a", :a, [1], [1]].uniq, %w[a b a].tally
p [1, 2, 3].permutation(2).to_a, [1, 2, 3, 4].combination(3).to_a, [1, 2].repeated_combination(2).to_a
p [1, 2].repeated_permutation(2).to_a, [].permutation.to_a, [1].combination(2).to_a, [1, 2].product([3], [4, 5])
p (1..50).to_a.sample(12, random: Random.new(1)), [1, 2, 3].rotate(-4), [1].fill(0, 2, 2), (1..20).to_a.join("-")

looped = [1]
looped << looped << { list: looped, "k" => :"a b", "c d": 1 }
p looped, looped == [1, looped, looped.last], looped <=> looped, looped.hash == looped.dup.hash
