require_relative "../support/failure"

def give(*values) = yield(*values)
p give([1, 2]) { |a| a }, give([1, 2]) { |a,| a }, give([1, 2]) { |a, b| [a, b] }, give(1) { |a, b| [a, b] }
p give([1, 2, 3]) { |a, *b| [a, b] }, give([1, 2]) { |*a| a }, give(1, 2) { |a| a }, give([1]) { |a, b = 5| [a, b] }
p give([1, [2, 3]]) { |a, (b, c)| [a, b, c] }, give(1, 2) { _1 + _2 }, give([1, 2]) { |a, k: 3| [a, k] }
x = 1
give(5) { |y; x| x = y }
p x
failure { give([1, 2], &->(a, b) { a + b }) }
failure { give(1) }
