require_relative "../support/failure"

a = [1, 2, 3, 4, 5]
p a[0], a[-1], a[9], a[1, 2], a[1..], a[..-2], a[5, 1], a[6, 1], a[3...-1], a.first(2), a.last(2), a.values_at(0, 4..5)
p a.fetch(9, :none), a.fetch(9) { |i| i }, [[1, [2]]].dig(0, 1, 0), a.index(3), a.rindex(&:even?), a.bsearch { _1 >= 3 }
a[7] = 8
a[0, 2] = :x
a[1..2] = [6, 7, 8]
p a, a.slice!(1, 2), a.delete_at(0), a.insert(-2, :y), a.compact
failure { a.fetch(99) }
failure { a[-99] = 1 }
failure { a["x"] }
