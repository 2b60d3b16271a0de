# Calls of builtins one after another, with no loop, meet the memory limit.
# expect: memory
text = "a" * 4_000_000
puts eval("[" + "text.upcase, " * 20_000 + "]").size
