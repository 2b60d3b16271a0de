require_relative "../support/failure"

p Integer("42"), Integer("-0x1f"), Integer("0b11"), Integer("017"), Integer("z", 36), Integer(" 1_000 "), Integer(3.9)
p Float("1.5e3"), Float(2), Integer("x", exception: false), "12abc".to_i, "abc".to_i, "ff".hex, "1.5.5".to_f, ".5".to_f
p Array(nil), Array(1..2), Array("a"), Array({ a: 1 }), String(1)
failure { Integer("1.5") }
failure { Integer(nil) }
failure { Float("1e") }
