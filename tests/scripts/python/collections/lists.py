items = list(range(8))
items[1:3] = "abc"
del items[::4]
items[::-3] = [None, None]
items.insert(-1, "x")
items.remove("a")
print(items, items.pop(), items.pop(0), items.index("x"), items[10:], [0] * 3, 2 * [1, 2], [1, 2] < [1, 3], (1,) + (2,), ())
words = ["pear", "Fig", "apple", "kiwi"]
words.sort(key=len, reverse=True)
print(words, sorted(words), list(reversed(words)), max(words, key=len), min([], default=0), max(1, 2.5))
words.append(words)
print(words, slice(1, None).indices(5))
for source in ("items[9]", "items['a']", "[].pop()", "(1,).index(2)", "sorted([1, 'a'])", "max([])"):
    try:
        eval(source)
    except Exception as error:
        print(type(error).__name__, error)
