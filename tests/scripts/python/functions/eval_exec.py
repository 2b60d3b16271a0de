space = {"x": 2}
exec("def f(): return x * 3\ny = f()", space)
local = {}
exec("z = x + 1", space, local)
print(space["y"], local, eval(" [x for _ in 'ab']", space), eval(compile("x - z", "<t>", "eval"), space, local))
class Body:
    a = 1
    b = eval("a + 1")
print(Body.b, (lambda q: locals())(5))
