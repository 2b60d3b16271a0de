# A source whose trees would not fit is refused before it is parsed.
# expect: memory
eval("[" + "1," * 3_000_000 + "]")
