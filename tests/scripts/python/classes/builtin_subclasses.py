class Stack(list):
    def top(self): return self[-1]
class Counted(dict):
    def __missing__(self, key): return 0
class Meters(float):
    def __new__(cls, value, unit):
        self = super().__new__(cls, value)
        self.unit = unit
        return self
class Name(str): pass
class Pair(tuple): pass
class Small(int): pass
s = Stack("ab")
s.note = 1
print(s.top(), s, type(s + s), s.note, Counted(a=1)["b"], Meters(1.5, "m") * 2, Meters(1, "m").unit)
print(Name("x").upper(), {Name("k"): 1}["k"], Pair([1, 2]) == (1, 2), Small(3) + 1, type(Small("7")).__name__, [5, 6][Small(1)])
