"""The name of each number."""

import sys

errorcode = {number: name for name, number in reversed(vars(sys.modules["errno"]).items()) if name.startswith("E")}
del sys
