# One site spreads lists of every length, and Hashes of changing keys, over each kind of callee.
def gathers(first, *rest, by: 1) = [first, rest, by]
def ends(*rest, last) = [rest, last]
def fixed(a, b, c, d, e, f, g, h = 0) = [a, b, c, d, e, f, g, h]
def named(a: 0, b: 0, **others) = [a, b, others]

[1, 6, 7, 8, 9, 20, 7].each do |size|
  list = (1..size).to_a
  p gathers(*list), gathers(*list, by: 2), ends(*list), [0].push(*list), proc { |a, b| [a, b] }.call(*list)
  p((fixed(*list) rescue $!.message))
end
tables = [{}, { a: 1 }, { b: 2, a: 3 }, { a: 4, b: 5 }, { "s" => 1, a: 2 }, { z: 1, a: 2 }.tap { it.delete(:z) }]
(tables + Array.new(14) { |n| (0..n).to_h { [:"k#{it}", it] } } + tables).each { |table| p named(**table) }
