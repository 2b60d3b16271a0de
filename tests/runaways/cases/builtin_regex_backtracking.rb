# A search that backtracks without end can be stopped.
# expect: timeout
("a" * 5000 + "cb").match?(/^(a|aa)+\1b/)
