class Meta(type):
    @classmethod
    def __prepare__(mcls, name, bases, **options): return {"prepared": name}
    def __new__(mcls, name, bases, body, **options): return super().__new__(mcls, name, bases, body, **options)
    def __call__(cls, *args): return ("called", super().__call__(*args).value)
    def __len__(cls): return 7
    def __instancecheck__(cls, other): return other == 3
    @property
    def title(cls): return cls.__name__.upper()
class Named:
    def __set_name__(self, owner, name): print("named", owner.__name__, name)
class Base(metaclass=Meta):
    field = Named()
    def __init_subclass__(cls, flavour="plain"): print("subclass", cls.__name__, flavour)
    def __init__(self, value): self.value = value
class Child(Base, flavour="mint"): pass
print(Child(1), len(Child), isinstance(3, Child), Child.title, Child.prepared, type(Child).__name__)
