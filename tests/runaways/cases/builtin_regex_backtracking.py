# A search that backtracks without end can be stopped.
# expect: timeout
import re
re.search(r"^(a|aa)+\1b", "a" * 5000 + "cb")
