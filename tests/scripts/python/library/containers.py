import bisect
import copy
import heapq
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple

Point = namedtuple("Point", "x y", defaults=[0])
groups = defaultdict(list)
groups["a"].append(Point(1))
ordered = OrderedDict(a=1, b=2)
ordered.move_to_end("a")
queue = deque("abc", maxlen=3)
queue.append("d")
queue.rotate()
print(groups, Point(1, 2)._replace(y=5), Counter("abbccc").most_common(2), ordered, queue, queue.popleft(), heapq.nsmallest(2, [3, 1, 2]), bisect.bisect([1, 3], 2))
class Node:
    def __init__(self): self.children = [self, {1}, Point(1)]
clone = copy.deepcopy(Node())
print(clone.children[0] is clone, clone.children[1:], copy.copy(groups) == groups, copy.deepcopy(queue))
