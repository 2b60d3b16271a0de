try:
    exec("import os", {"__builtins__": {}})
except ImportError as error:
    print(error)


def report(name: str, globals: object, locals: object, members: object, level: int) -> str:
    print(name, globals is locals, members, level)
    return name


names: dict[str, object] = {"__builtins__": {"__import__": report}}
exec("import a.b\ndef later():\n    import c\nlater()", names)
print(names["a"])
exec("type Pair[T] = (T, T)\ntext = t'{1}'", names)
print(names["Pair"])
