# A search that reads its text again at each step, and never backtracks, can be stopped.
# expect: timeout|memory
import re
re.match(r"(?:(?=[^!]*+).)*+", "a" * 3_000_000)
