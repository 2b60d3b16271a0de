# The matcher's own stack counts toward the memory limit.
# expect: memory
import re
re.match(r"(?:(a)|(b))*$", "a" * 2_000_000)
