def forever(): return forever()
class Loop:
    def __repr__(self): return repr(self)
for call in (forever, Loop().__repr__):
    try:
        call()
    except RecursionError:
        print("too deep")
