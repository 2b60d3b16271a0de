def greet(*, name="you", mark):
    return name + mark


def attempt():
    try:
        return greet()
    except TypeError as error:
        return str(error)


print(greet.__kwdefaults__ is greet.__kwdefaults__, attempt())
for mark in "!?":
    greet.__kwdefaults__["mark"] = mark
    print({attempt() for _ in range(100)})
del greet.__kwdefaults__["name"]
print(attempt())
greet.__kwdefaults__ = given = {"name": "me", "mark": "."}
print(attempt())
given["name"] = "us"
print(attempt())
