import traceback
def fail(): raise KeyError("inner")
try:
    try:
        fail()
    except KeyError as error:
        raise ValueError("outer") from error
except ValueError:
    print(*[line.split('"')[-1] for line in traceback.format_exc().splitlines() if not line.startswith("    ")], sep="\n")
