require_relative "../support/failure"

p 7 / 2, -7 / 2, 7 % -3, 7.divmod(-2), -7.remainder(3), 2**10, 2**-1, 2**100, 7.fdiv(2), 10.pow(20, 7)
p 4611686018427387903 + 1, (2**64) - (2**64), (2**64) / 3, -(2**64) % 7, (1 << 70) >> 69, ~5, 6 & 3, 6 | 3, 6 ^ 3
p 255.to_s(2), 255.bit_length, 1234.digits, 12.gcd(18), 4.lcm(6), Integer.sqrt(99), 5[2], 65.chr, 7.ceildiv(2)
p 1250.round(-2), 1250.round(-2, half: :even), 1299.floor(-2), 1201.ceil(-2), -15.truncate(-1), 5.clamp(1, 3)
p 1 == 1.0, 1.eql?(1.0), 1 <=> "a", 3.pred, 0.zero?, 1.step(10, 4).to_a, 10.downto(8).to_a, 1.step(by: 2).first(2)
failure { 1 + "a" }
failure { 1 + nil }
failure { 1 < "a" }
failure { 1 % 0 }
