from collections import deque

print(deque("abc").index("c", -(2**70), 2**70))
