# A search that reads all of a long text from each position can be stopped.
# expect: timeout
("a" * 8_000_000).match?(/(?:a|b)[ab]*+(?:c|d)/)
