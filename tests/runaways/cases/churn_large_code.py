# The charge for a source ends when its code is dropped.
# expect: ok
for _ in range(100):
    exec("x = 1 # " + "c" * 1_000_000, {})
