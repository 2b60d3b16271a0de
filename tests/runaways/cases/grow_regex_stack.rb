# The matcher's own stack counts toward the memory limit.
# expect: memory
("a" * 2_000_000).match?(/\A(?:(a)|(b))*\z/)
