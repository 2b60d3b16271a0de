# A search that reads all of a long text from each position can be stopped.
# expect: timeout
import re
re.search(r"(?:a|b)[ab]*+(?:c|d)", "a" * 8_000_000)
