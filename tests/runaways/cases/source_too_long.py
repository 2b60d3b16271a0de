# A source past the stated size is refused at once.
# expect: error
exec("#" * (33 << 20))
