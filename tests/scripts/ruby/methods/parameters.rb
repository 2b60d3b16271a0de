require_relative "../support/failure"

def all(a, b = a * 2, *c, d, e:, f: e + 1, **g, &h) = [a, b, c, d, e, f, g, h&.call]
p all(1, 2, e: 3), all(1, 2, 3, 4, 5, e: 6, f: 7, z: 8) { 9 }
p method(:all).parameters, method(:all).arity
def pair((a, b), c) = [a, b, c]
p pair([1, 2], 3)
def rest(*args) = args
p rest(a: 1), rest(**{}), rest(*1..9), rest("k" => 1, b: 2)
def forward(first, ...) = [first, all(...)]
p forward(0, 1, 2, e: 3)
def options(**given) = given
p options(**{ "text" => 1, b: 2 })
def two(a, b = 1, k: 0) = [a, b, k]
failure { two }
failure { two(1, 2, 3) }
failure { two(1, z: 1, y: 2) }
failure { all(1, 2) }
failure { all }
failure { 1.abs(2) }

def only_symbols(known: 0) = known
begin
  only_symbols(**{ known: 1, "other" => 2, more: 3 })
rescue ArgumentError => e
  puts e.message
end
