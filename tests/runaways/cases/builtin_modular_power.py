# A modular power or inverse with a huge modulus can be stopped.
# expect: timeout
pow(3**200_000 << 30_000_000, -1, (1 << 40_000_000) // 7**30 | 1)
