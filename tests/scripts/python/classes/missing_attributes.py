"""An attribute that a hot site found missing is found once something supplies it."""


class Base:
    pass


class Plain(Base):
    pass


def probe(subject):
    for _ in range(80):
        try:
            direct = subject.colour
        except AttributeError as error:
            direct = (str(error), error.name, error.obj is subject)
        result = hasattr(subject, "colour"), getattr(subject, "colour", "none"), direct
    return result


plain = Plain()
print(probe(plain))
Base.colour = "inherited"
print(probe(plain))
del Base.colour
print(probe(plain))
Base.__getattr__ = lambda self, name: name.upper()
print(probe(plain))
del Base.__getattr__
setattr(plain, "colour", "own")
print(probe(plain), probe(Plain()))
Plain.colour = property(lambda self: self.other)
print(probe(plain))
