require "bigdecimal"
require "bigdecimal/util"
require_relative "../support/failure"

p BigDecimal("0.1") + BigDecimal("0.2"), BigDecimal("1.23") * 100, BigDecimal("1") - 0.25r, 2 * BigDecimal("1.5")
p BigDecimal("1").div(3, 10), BigDecimal("10") / 4, BigDecimal("-7").divmod(2)
p BigDecimal("2")**10, BigDecimal("2").sqrt(10).round(9)
p %i[up down half_up half_down half_even ceiling floor].map { |mode| BigDecimal("-2.5").round(0, mode).to_i }
number = BigDecimal("1234.5678")
p [number.to_s("F"), number.floor(2), number.precision, number.scale, number.to_r]
p "1.5kg".to_d, 0.1.to_d, 3.to_d == 3, BigDecimal("1.0").hash == BigDecimal("1").hash, BigDecimal("NaN").nan?
p BigDecimal("x", exception: false), format("%.2f", BigDecimal("2.675")), [BigDecimal("1.1"), 2].sum
failure { BigDecimal("x") }
failure { BigDecimal("1") / 0 }
failure { BigDecimal("Infinity").to_i }
