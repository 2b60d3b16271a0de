# A range whose arithmetic could not be stopped is refused.
# expect: error
repr(range(0, 1 << 100_000_000, 1 << 50_000_000))
