# A generator's frame has the parameters that its body never uses.
def numbers(used, unused):
    total = used + 1
    yield sorted(locals().items())
    yield eval("unused + total")


print(list(numbers(1, 10)))
