class A:
    def who(self): return ["A"]
    @classmethod
    def make(cls): return cls.__name__
class B(A):
    def who(self): return ["B"] + super().who()
class C(A):
    def who(self): return ["C"] + super(C, self).who()
    @classmethod
    def make(cls): return "made " + super().make()
class D(B, C):
    def who(self): return [__class__.__name__] + super().who()
print(D().who(), D.make(), D().make(), [c.__name__ for c in D.__mro__], A.__subclasses__())
print(isinstance(D(), (int, C)), issubclass(A, D), isinstance(True, int), isinstance(1, int | str), type(D))
for bases in ((A, B), (int, str), (bool,), (A, A)):
    try:
        type("X", bases, {})
    except TypeError as error:
        print(error)
