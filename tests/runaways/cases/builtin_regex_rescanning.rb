# A search that reads its text again at each step, and never backtracks, can be stopped.
# expect: timeout|memory
("a" * 3_000_000).match?(/(?>(?=[^!]*+).)*+/)
