# Parsing and compiling a long source can be stopped.
# expect: timeout
text = "x = y = 1\n" * 20_000
loop { eval(text) }
