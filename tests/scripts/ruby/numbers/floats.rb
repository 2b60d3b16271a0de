require_relative "../support/failure"

p 0.1 + 0.2, 1e15, 1e16, 1e-4, 1e-5, 100.0, -0.0, 1 / 0.0, 2.5.round, 2.5.round(half: :even), 2.675.round(2)
p 1.25.floor(1), 1.21.ceil(1), -1.5.truncate, 1e20.to_i, 7.5.divmod(2),
  -7.5 % 2, 2**0.5, 12.34.round(-1), 0.1.next_float
p 0.75.to_r, 0.3.rationalize(0.01), [0.1] * 10 == Array.new(10, 0.1), ([0.1] * 10).sum, 1.0.step(2.0, 0.5).to_a
p Math.sqrt(16), Math.sin(0), Math.log(Math::E), Math.log(8, 2), Math.hypot(3, 4), Math.cbrt(27), Math.log2(2**2000)
failure { Math.sqrt(-1) }
failure { Math.sqrt("4") }
failure { Float::NAN.round }
