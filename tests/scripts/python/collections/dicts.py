d = dict([("a", 1)], b=2)
d.update({1: "one"}, c=3)
d[1.0] = "again"
print(d, d.pop("a"), d.setdefault("z", []), d.popitem(), d.get("no"), d | {"b": 0}, dict.fromkeys("ab"), list(reversed(d)))
print(d.keys(), d.values(), d.items(), ("b", 2) in d.items(), d.keys() & {"b"}, d == dict(reversed(d.items())), {(1, 2): 3}[1, 2])
try:
    for key in d:
        d[key, key] = 0
except RuntimeError as error:
    print(error)
