# A modular power or inverse with a huge modulus can be stopped.
# expect: timeout
((1 << 39_000_000) / 11).pow(1 << 100, (1 << 40_000_000) / 7)
