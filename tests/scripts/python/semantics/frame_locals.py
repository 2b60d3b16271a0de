# A callee can read and write the locals of a hot caller, and locals() is a snapshot.
import sys


def meddle(i):
    if i == 24000:
        view = sys._getframe(1).f_locals
        print(view["i"], view["total"], view["spare"])
        view["step"] = 0.25
def run():
    total, step = 0, 1
    for i in range(25000):
        spare = (i, i + 1)
        meddle(i)
        total += step
    snap = locals()
    snap["total"] = -1
    print(total, sorted(snap), eval("step * 4"))
    del spare
    try:
        print(spare)
    except UnboundLocalError:
        print("unbound")
run()
