# Calls of builtins one after another, with no loop, meet the memory limit.
# expect: memory
text = "a" * 4_000_000
print(eval("[" + "text.upper(), " * 20_000 + "]")[0][0])
