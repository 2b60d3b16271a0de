class Manager:
    def __init__(self, name, swallows=False): self.name, self.swallows = name, swallows
    def __enter__(self):
        print("enter", self.name)
        return self.name
    def __exit__(self, kind, error, traceback):
        print("exit", self.name, kind, error, traceback is None)
        return self.swallows
with Manager("a", True) as a, Manager("b") as b:
    raise KeyError(a + b)
def leave():
    for n in range(2):
        with Manager(n):
            if n == 0:
                continue
            return "returned"
print(leave())
try:
    with 5:
        pass
except TypeError as error:
    print(error)
