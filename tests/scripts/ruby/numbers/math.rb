require_relative "../support/failure"

p Math.gamma(5), Math.erf(0), Math.frexp(8.0), Math.lgamma(1), Math.atan2(1, 1), Math.ldexp(1, 3), Math.log10(1000)
failure { Math.gamma(-1) }
