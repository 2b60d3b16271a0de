# The same consumers, hot, over elements whose types change.
def stop_at_three(n):
    return n if n < 3 else next(iter(()))
def run(values):
    return (sum(v for v in values), sum(a * b for a, b in zip(values, values[1:])), any(v > 2 for v in values),
            all(v for v in values), max(v for v in values), min(map(abs, values)), list(map(stop_at_three, values)),
            next((v for v in values if v < 0), None), "".join(c.upper() for c in str(values) + "é" * (len(values) == 2)))
for values in ([1, 2, 3], [0.1] * 10, [1e100, 1, -1e100], [2**62, 2**62], [0.1, 0.2, 0.3, True, 10**20], [float("inf"), 1.0, 2.0]):
    for _ in range(60):
        result = run(values)
    print(result)
try:
    run([])
except ValueError as error:
    print(error)
