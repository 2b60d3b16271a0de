# Source, trees and bytecode count toward the memory limit for as long as a function from them is kept.
# expect: memory
text = "def f(x):\n    return [" + "x + 1, " * 2000 + "]"
kept = []
for _ in range(300):
    space = {}
    exec(text, space)
    kept.append(space["f"])
