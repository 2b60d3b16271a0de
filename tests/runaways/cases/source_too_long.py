# A source past the stated size is refused at once.
# expect: error
exec("#\n" * (17 << 20))
