import gc
import weakref


class Noisy:
    def __del__(self): log.append("deleted")
log = []
def make(): return [weakref.ref(Noisy(), lambda _: log.append("callback")) for _ in range(50)]
references = make()
gc.collect()
print(sum(reference() is None for reference in references) > 40, log.count("deleted") > 40, log.count("callback") > 40)
kept = Noisy()
table = weakref.WeakKeyDictionary({kept: 1})
print(weakref.ref(kept)() is kept, table[kept])
