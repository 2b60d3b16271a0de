class Point:
    __match_args__ = ("x", "y")
    def __init__(self, x, y): self.x, self.y = x, y
def describe(subject):
    match subject:
        case None | True: return "constant"
        case 0 | -1 | "zero": return "literal"
        case int(n) if n > 100: return f"large {n}"
        case []: return "empty"
        case [first, *rest, "end"]: return first, rest
        case (a, [b, _] as inner): return a, b, inner
        case {"kind": kind, **others}: return kind, others
        case Point(0, y=y): return f"on the axis at {y}"
        case str() | Point(): return type(subject).__name__
    return "nothing"
for subject in (None, -1, 500, 5, (), [1, 2, 3, "end"], [1, (2, 3)], {"kind": 1, "z": 2}, Point(0, 4), Point(1, 1), "ab"):
    print(describe(subject))



def binds_only_on_success(subject):
    first = "untouched"
    match subject:
        case [first, 1] | {"key": first, "other": 1}:
            pass
    return first


print([binds_only_on_success(subject) for subject in ([0, 1], [0, 2], {"key": 3, "other": 1}, {"key": 3, "other": 2})])
