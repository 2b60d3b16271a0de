# Hot float code keeps NaN, infinities, subnormals and the sign of zero.
import math


def order(a, b):
    return a < b, not a >= b, a == b, a != b, min(a, b), max(a, b)
def algebra(x):
    return x + 0.0, x * 0.0, 0.0 - x, -x, x - x, x * 1, abs(x), x == x
for i in range(25000):
    order(i + 0.5, 9.0)
    algebra(i + 0.5)
nan = float("nan")
for pair in ((nan, 1.0), (1.0, nan), (0.0, -0.0), (-0.0, 0.0)):
    print(order(*pair))
for x in (-0.0, 0.0, -2.0, nan, math.inf, 5e-324, 1.7e308):
    print(algebra(x))
print({0.0: "zero"}[-0.0], -6.0 % 3.0, 6.0 % -3.0, math.copysign(1, -0.0 // 5))
print(0.1 * 10.0 - 1.0, (1e16 + 1.0) + 1.0)
