import ast
import traceback

SOURCE = """

def decorate(function):
    return function

# A comment takes a line.
@decorate
def fail(text):
    'é' * 2

    return (text
            .strip()
            .missing)


def divide(n):
    if n > 5:
        pass

    elif 1 / n:
        pass
"""


def lines(function, *args):
    try:
        function(*args)
    except Exception as error:
        return [(entry.name, entry.lineno) for entry in traceback.extract_tb(error.__traceback__)[1:]]


for shift in 0, 100:
    names = {}
    exec(compile(ast.increment_lineno(ast.parse(SOURCE), shift), "<tree>", "exec"), names)
    print(names["fail"].__code__.co_firstlineno, lines(names["fail"], ""), lines(names["divide"], 0))


class Rename(ast.NodeTransformer):
    NAMES = {"a": "@first", "b": "class", "c": "$é x", "d": "\u140561"}

    def generic_visit(self, node):
        for field in "id", "arg", "asname", "attr":
            if (name := getattr(node, field, None)) in self.NAMES:
                setattr(node, field, self.NAMES[name])
        if isinstance(node, ast.Global):
            node.names = [self.NAMES[name] for name in node.names]
        return super().generic_visit(node)


tree = Rename().visit(ast.parse("""
import math as a
def f(b):
    global d
    c = d = a.floor(b)
    f.c = f"{c}!"
    return [c for _ in "xy"], sorted(locals())
result = f(2.5)
"""))
names = {}
exec(compile(tree, "<tree>", "exec"), names)
print(names["result"], vars(names["f"]), sorted(names))

formula = compile(Rename().visit(ast.parse("a and not c", mode="eval")), "<tree>", "eval")
print(eval(formula, {}, {"@first": 1, "$é x": 0}), eval(formula, {"@first": 0}))
exec(compile(ast.parse("1; 2", mode="single"), "<tree>", "single"))
exec(compile(ast.parse(""), "<tree>", "exec"))
try:
    compile(ast.parse("\n\n\nreturn 1"), "<tree>", "exec")
except SyntaxError as error:
    print(error.msg, error.lineno)

tree = ast.parse("def f(x, *y): return x ** 2, y")
tree.body[0].name, tree.body[0].args.vararg.arg = "<made>", ".rest"
power, rest = tree.body[0].body[0].value.elts
power.left, rest.id = ast.Constant(-2), ".rest"
exec(compile(ast.fix_missing_locations(tree), "<tree>", "exec"), names)
print(names["<made>"].__name__, names["<made>"].__qualname__, names["<made>"](0, 1))

joined = ast.JoinedStr([ast.Constant("{"), ast.parse("'a'.upper()", mode="eval").body])
print(eval(compile(ast.fix_missing_locations(ast.Expression(joined)), "<tree>", "eval")))
