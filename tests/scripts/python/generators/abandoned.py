import gc
closed = []
def worker(n):
    try:
        yield
    finally:
        closed.append(n)
for n in range(50):
    next(worker(n))
gc.collect()
print(len(closed) > 40)
