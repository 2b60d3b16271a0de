"""Hot loops over dicts and reversed lists notice gaps, views and changes."""


class Holder:
    pass


def walk(mapping):
    return [*(key for key in mapping)], [value for value in mapping.values()], [pair for pair in mapping.items()]


def disturb(mapping, change):
    seen = []
    try:
        for key, value in mapping.items():
            seen.append(value)
            change(mapping, key)
    except RuntimeError as error:
        seen.append(str(error))
    return seen


def swap(mapping, key):
    del mapping[key]
    mapping[key + "!"] = 0


def shrink(items):
    seen = []
    for item in reversed(items):
        seen.append(item)
        if item == 3:
            del items[1:]
    return seen


holder = Holder()
holder.first, holder.second = 1, 2
gapped = dict.fromkeys("abcde", 0)
del gapped["a"], gapped["c"], gapped["e"]
CHANGES = [lambda mapping, key: mapping.update(b=9), lambda mapping, key: mapping.clear(), swap]
for turn in range(60):
    results = [walk(mapping) for mapping in ({}, {"a": 1, "b": 2}, gapped, vars(holder))]
    results += [disturb(dict([("a", 1), ("b", 2)]), change) for change in CHANGES]
    results += [shrink([1, 2]), shrink([]), shrink([0, 1, 2, 3, 4])]
    if turn in (0, 59):
        print(*results, sep="\n")
