require_relative "../support/failure"

p (1..4).to_a, (1...4).sum, (1..10).step(3).to_a, (0.0..1.0).step(0.5).to_a, (1..).first(2), (1..4).last(2), (3..1).to_a
p (1..4).size, (1...4).max, (1..4).minmax, (1..4).reverse_each.to_a, (1..4) === 2.5, (1..4).cover?(2..3),
  (..4).include?(9)
p ("a".."z").include?("bb"), ("a".."z").cover?("bb"), (1..2) == (1..2), { (1..2) => 1 }[1..2], (1..2).frozen?
p (1..100).bsearch { _1 * _1 > 50 }, (1..10).step(5), (1..3).each_slice(2).map(&:sum)
failure { (1.0..2).each {} }
failure { 1.."a" }
