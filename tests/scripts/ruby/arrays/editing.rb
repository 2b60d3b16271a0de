require_relative "../support/failure"

a = [3, 1, 2]
p a.push(4, 5).dup, a.pop, a.shift, a.unshift(0).dup, a.pop(2), a.concat([7], [7]).dup, a.delete(7), a
p Array.new(2, 0), Array.new(3) { _1 * 2 }, [1, 2, 3].fill(0, 1), [1, 2].map!(&:succ), [1, 2].select!(&:positive?)
p [1, 2, 2] - [2], [1, 2] & [2, 3], [1] | [1, 2], [1, [2, [3]]].flatten(1), [1, 2, 3].rotate, [[1, 2], [3, 4]].transpose
p [1, 2].product([3, 4]), [1, 2, 3].combination(2).to_a, [1, 2, 3].permutation(2).first(3), [1, 2] <=> [1, 3]
a << a
p a, a == a
failure { a.flatten }
failure { Array.new(-1) }
