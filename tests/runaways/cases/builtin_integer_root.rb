# The square root of a huge integer can be stopped.
# expect: timeout
Integer.sqrt((1 << 120_000_000) / 7)
