require_relative "../support/failure"

p Rational(2, 4), Rational("2/3") + 1, 1 - 1/3r, 2/3r * 0.5, (2/3r)**2, Rational(7, 2).round, Rational(-7, 2).floor
p 1/2r == 0.5, 1/2r <=> 1, Rational(22, 7).round(2), 3.to_r, "0.75".to_r, Rational(1, 3).to_f
p Complex(1, 2) * Complex(3, 4), Complex(3, 4).abs, 1 + 2i, (1 + 2i)**2, Complex(1, -2).conj, Complex(4, 2) / 2
failure { Rational(1, 0) }
