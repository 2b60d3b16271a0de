# The names of variables and methods count toward the memory limit.
# expect: memory
stem = "a" * 1_000_000
for n in range(200):
    globals()[stem + str(n)] = n
