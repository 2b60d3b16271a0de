require_relative "../support/failure"

h = { a: 1, "b" => 2, [1] => 3, 1.5 => 4, nil => 5 }
p h, h[:a], h["b"], h[[1]], h[1.5], h[:z], h.key?("a"), h.fetch(:z, 0), h.key(2), h.size, h.delete(nil), h.first
counts = Hash.new(0)
"abca".each_char { |c| counts[c] += 1 }
lists = Hash.new { |table, key| table[key] = [] }
lists[:x] << 1
p counts, lists, counts.keys[0].frozen?, { a: 1, b: 2 } == { b: 2, a: 1 }, { { a: 1 } => 2 }[{ a: 1 }]
same = {}.compare_by_identity
same["a".dup] = 1
p same["a"], Hash[[[1, 2]]], { a: { b: 1 } }.dig(:a, :b)
failure { h.fetch(:z) }
