p [1.5, -1.5, 0.0, -3].map { |number| number.divmod(Float::INFINITY) }, 1.5.divmod(-Float::INFINITY)
p 123.floor(-1_000_000_000), -123.ceil(-1_000_000_000), 123.truncate(-1_000_000_000), 123.floor(-2), -1.floor(-3)

long = 7**1000
p([2, 10, 36, 37].map { |radix| long.digits(radix).then { |digits| [digits.size, digits.sum, digits.first(3)] } })
