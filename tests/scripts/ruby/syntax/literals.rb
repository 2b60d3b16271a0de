p 1_000, 0x1f, 0b101, 0o17, 12345678901234567890123, -4611686018427387905, 1.5e3, 1e100, 3r, 1.5r, 2i
p "a\tb\u00e9\x00", 'a\nb', ?a, :a, :"a b", :"a#{1}", %w[a b], %i[a b], "a" "b", %q(x (y))
p 1..2, (1...), (..2), "a".."c", /a.b/mix, %r{a/b}, /#{1 + 1}/
p({ a: 1, "b": 2, 3 => 4, **{ c: 5 } }, [1, *[2, 3], *nil, *4, *(5..6)])
x = 7
p({ x: }, __LINE__, File.basename(__FILE__), __method__)
puts <<~TEXT, <<~'RAW'
  a #{x}
    b
TEXT
  #{x}\n
RAW
p "a".equal?("a"), :a.equal?(:a), "a".frozen?
