import sys


def show(error):
    print(repr(error), repr(error.__cause__), repr(error.__context__), error.__suppress_context__)
for cause in ("implicit", None, OSError(2, "gone", "a.txt")):
    try:
        try:
            {}["key"]
        except KeyError:
            if cause == "implicit":
                1 / 0
            raise ValueError("outer", 1) from cause
    except Exception as error:
        show(error)
print(sys.exception(), cause, type(cause).__name__, KeyError("k"), StopIteration(3).value)
class Mine(Exception):
    def __init__(self, code):
        super().__init__(f"failed with {code}")
        self.code = code
try:
    try:
        raise Mine(3)
    except (TypeError, Mine):
        raise
    finally:
        print("cleanup sees", sys.exception())
except Mine as error:
    print(error.code, error.args, error.__traceback__.tb_lineno)
for source in ("raise", "raise 1", "assert 1 > 2, 'no'", "print(error)"):
    try:
        exec(source)
    except Exception as caught:
        print(repr(caught))
