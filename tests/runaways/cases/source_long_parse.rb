# Parsing and compiling a long source can be stopped.
# expect: timeout
# Three of these fit the memory limit, since a stale word on the stack may keep the last one.
text = "x = y = 1\n" * 8_000
loop { eval(text) }
