a, (b, *c), [d, e] = 1, "xyz", range(2)
print(a, b, c, d, e)
a, b = b, a
items = [0, 1, 2]
i = 0
i, items[i] = 2, "set"
first = second = []
first += [1]
items[1:] += [3]
print(a, b, items, second)
del items[0], a
print(items, [*items, *"ab"], (*items,), {**{"a": 1}, "b": 2, **{"a": 3}})
for value in ([1], (1, 2, 3), iter("abc"), 5):
    try:
        p, q = value
    except (ValueError, TypeError) as error:
        print(error)
