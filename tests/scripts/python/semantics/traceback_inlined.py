# Tracebacks and live frames list inlined calls with the right lines and local values.
import sys


def inner(n):
    if n == 0:
        print("called from line", sys._getframe(1).f_lineno)
    return 100 // n
def middle(n):
    doubled = n * 2
    try:
        return inner(doubled)
    finally:
        try:
            int("x" if n == 0 else "1")
        except ValueError:
            pass
def outer():
    for i in range(25000, -1, -1):
        middle(i)
try:
    outer()
except ZeroDivisionError as e:
    tb = e.__traceback__.tb_next
    while tb:
        print(tb.tb_frame.f_code.co_name, tb.tb_lineno, sorted(tb.tb_frame.f_locals.items()))
        tb = tb.tb_next
    print(e.__context__)
