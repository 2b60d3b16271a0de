# Globals and builtins that are rebound, shadowed or deleted in mid-loop are seen at once.
import builtins

SCALE = 1
real_len = len
def measure():
    return len("four") * SCALE
last = None
for i in range(27000):
    if i == 21000: SCALE = 2
    elif i == 22000: builtins.len = lambda s: 10
    elif i == 23000: globals()["len"] = lambda s: 100
    elif i == 24000: del globals()["len"]
    elif i == 24500: builtins.len = real_len
    elif i == 25000: exec("SCALE = 0.5")
    elif i == 26000: del SCALE
    try:
        got = measure()
    except NameError as e:
        got = e.name
    if got != last:
        print(i, got)
    last = got
