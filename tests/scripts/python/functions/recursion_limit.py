import sys


def retry():
    try:
        retry()
    except RecursionError:
        retry()


def nest():
    yield from nest()


def depth(count):
    return count and 1 + depth(count - 1)


sys.setrecursionlimit(8)
try:
    retry()
except RecursionError:
    print("stopped", sys.getrecursionlimit(), depth(3))
sys.setrecursionlimit(1000)
print(depth(500))
try:
    next(nest())
except RecursionError:
    print("stopped")
