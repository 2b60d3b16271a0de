s = Set[1, 2]
s << 2 << 3
p s, s.include?(3), s | [4], s & [2, 9], s - [1], s ^ [3, 4], s.add?(1), s == Set[3, 2, 1], s <= Set[1, 2, 3, 4]
p s.map { _1 * 2 }, s.dup.delete(1), s.size, s.disjoint?([9]), { s => 1 }[Set[1, 2, 3]], s === 2
