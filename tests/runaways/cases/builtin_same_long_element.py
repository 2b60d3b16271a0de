# Comparing or hashing an array that holds one long element very many times can be stopped.
# expect: timeout
text = "a" * 8_000_000
print((text + "b").startswith((text + "c",) * 1_000_000))
