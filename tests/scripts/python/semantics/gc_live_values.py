# Values held only by temporaries, generators or old objects survive collections with their identity.
import gc


class Cell:
    def __init__(self, v): self.v = v
def churn(i):
    if i % 5000 == 0:
        gc.collect()
    return [str(i)] * 3
def parked():
    mine = Cell(["parked"])
    yield
    yield mine.v
gen, key, old = parked(), Cell(0), [None] * 64
next(gen)
by_identity, total = {key: "found"}, 0
for i in range(25000):
    first, words, last = Cell(i * 1.5), churn(i), Cell(i << 70)
    alias = first
    old[i % 64] = Cell(words)
    if i == 24000:
        escaped = first, alias
    alias.v += 1
    total += first.v + (last.v >> 70)
print(total, sum(int(c.v[2]) for c in old), next(gen), by_identity[key])
print(escaped[0] is escaped[1], escaped[0].v)
