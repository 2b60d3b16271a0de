# Code that is compiled and never run counts toward the memory limit.
# expect: memory
text = "x = 1 # " + "c" * 1_000_000
kept = [compile(text, "kept", "exec") for _ in range(200)]
