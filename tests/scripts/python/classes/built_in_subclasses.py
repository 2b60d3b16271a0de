class Mine(ArithmeticError):
    pass


print(int.__subclasses__()[0], {int, type, BaseException} <= set(object.__subclasses__()))
print(sorted(kind.__name__ for kind in ArithmeticError.__subclasses__()))
