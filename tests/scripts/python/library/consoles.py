import code
import codeop

for source in [
    *["", "a = 1", "if a:", "if a: pass", "if a:\n  pass", "if a:\n  pass\n", "try:\n  pass\n", "@decorator"],
    *["(1,", "[1,\n2]", "'''a", "'a", "a = \\", "a =", "9+", "def f(:", "match a:\n  case 1: pass", "if a:\npass"],
]:
    try:
        print(repr(source), "incomplete" if codeop.compile_command(source) is None else "complete")
    except SyntaxError:
        print(repr(source), "invalid")

console = code.InteractiveConsole()
print([console.push(line) for line in ["def twice(n):", "    return 2 * n", "", "twice(", "21)"]])
