# Comparing or hashing an array that holds one long element very many times can be stopped.
# expect: timeout
text = "a" * 8_000_000
p [text + "b"] * 1_000_000 == [text + "b"] * 1_000_000
