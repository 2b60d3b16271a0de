# Splitting a text into more pieces than fit is stopped on the way.
# expect: memory
pieces = ("ab," * 10_000_000).split(",")
