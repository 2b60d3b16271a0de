# A source past the stated size is refused at once.
# expect: error
eval("#" * (33 << 20))
