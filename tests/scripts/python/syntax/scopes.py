x = "global"
def outer():
    x, count = "outer", 0
    def bump():
        nonlocal count
        count += 1
        return count
    class Inner:
        x = "class"
        seen = [x for _ in range(1)]
        def method(self): return x
    bump()
    return bump(), Inner.x, Inner.seen, Inner().method()
print(outer())
print([f() for f in [lambda: i for i in range(3)]], [f() for f in [lambda i=i: i for i in range(3)]])
def walrus():
    total = 0
    return [total := total + n for n in range(4)], total
print(walrus())
def maybe(flag):
    if flag:
        value = 1
    return value
def early():
    def peek(): return later
    return peek()
    later = 1
def deleted():
    a = 1
    for _ in range(2):
        print(a)
        def drop():
            nonlocal a
            del a
        drop()
for call in (lambda: maybe(False), early, deleted, lambda: nowhere):
    try:
        call()
    except NameError as error:
        print(type(error).__name__, error)
class Private:
    __secret = 1
    def __peek(self, __extra=1): return self.__secret + __extra
print(Private()._Private__peek())
