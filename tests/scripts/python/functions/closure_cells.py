def counter():
    count = 0

    def step():
        nonlocal count
        count += 1
        return count

    def declares():
        nonlocal count

    return step, declares


step, declares = counter()
step.__closure__[0].cell_contents = 41
print(step(), declares.__closure__[0].cell_contents, step.__code__.co_freevars)
twin = type(step)(step.__code__, globals(), "twin", None, step.__closure__)
print(twin(), step(), twin.__name__)


async def numbers(count):
    for number in range(count):
        yield number


async def flatten():
    outer = ((number async for number in numbers(count)) for count in (2, 3))
    return [number for inner in outer async for number in inner]


try:
    flatten().send(None)
except StopIteration as stop:
    print(stop.value)


def waits():
    yield


thrown, generator = ValueError(), waits()
next(generator)
try:
    raise KeyError
except KeyError:
    try:
        generator.throw(thrown)
    except ValueError:
        print("context:", thrown.__context__)


class Blocked:
    __bool__ = __contains__ = None

    def __len__(self):
        return 1

    def __iter__(self):
        return iter([1])


for attempt in (lambda: bool(Blocked()), lambda: 1 in Blocked()):
    try:
        attempt()
    except TypeError as error:
        print(error)
