from functools import partial


def show(*args: object, **keywords: object) -> str:
    return f"{args} {keywords}"


def call(function: partial[str]) -> str:
    return function(0)


changing = partial(show, a=1)
many = partial(show, **{f"k{number}": number for number in range(12)})
functions = [partial(show), changing, partial(show, b=1), partial(show, 1, b=2, a=3), partial(show, a=2, b=3), many]
for _ in range(2000):
    results = [call(function) for function in functions]
print(*results, sep="\n")

for _ in range(2000):
    call(changing)
changing.keywords["a"] = 5
print(call(changing), changing(a=6))
changing.keywords["z"] = changing.keywords.pop("a")
print(call(changing))
changing.keywords.clear()
print(call(changing))
