"""Code that is evaluated again and again sees the right names each time."""

import warnings

formula = compile("a * b + len(globals())", "<formula>", "eval")
print([eval(formula, {"a": n, "b": 3}) for n in range(40)][::13], eval(formula, {"a": 0.5, "b": 1, "c": 0}))
print([eval("x + 1", {"x": n}) for n in range(3)], eval("x + 1", {"x": 1}, {"x": 10}), eval("x + 1", {"x": 2}))
makers = [eval("lambda: x", {"x": n}) for n in range(3)]
print([make() for make in makers], [eval("[x * i for i in range(3)]", {"x": n}) for n in range(3)])


def countdown(n):
    return eval("[n] + (again(n - 1) if n else []) + [n]", {"n": n, "again": countdown})


print(countdown(2), countdown(1))

errors = []
for n in 1, 0, 2:
    try:
        eval("1 / n", {"n": n})
    except ZeroDivisionError as error:
        errors.append(error)
print(errors[0].__traceback__.tb_next.tb_frame.f_globals["n"])

names = {}
print(eval("(y := 5)", names), names["y"], eval("(y := 5)", other := {}), other["y"], "__builtins__" in other)
with warnings.catch_warnings(record=True) as issued:
    warnings.simplefilter("always")
    print([eval("x is 1", {"x": 1}) for _ in range(2)], len(issued))
print(sum(eval(f"{n % 200} + 1") for n in range(400)))
