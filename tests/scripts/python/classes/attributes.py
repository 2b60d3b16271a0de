class Dynamic:
    fixed = 1
    def __getattr__(self, name): return f"made {name}"
    def __setattr__(self, name, value): super().__setattr__(name, value * 2)
    @property
    def broken(self): raise AttributeError("inside")
d = Dynamic()
d.n = 4
print(d.n, d.fixed, d.other, d.broken, vars(d))
class Temperature:
    __slots__ = ("_degrees",)
    @property
    def degrees(self): return self._degrees
    @degrees.setter
    def degrees(self, value): self._degrees = round(value)
    @property
    def fixed(self): return 1
t = Temperature()
for source in ("t.degrees", "t.degrees = 1.6; print(t.degrees)", "t.fixed = 2", "del t.degrees", "t.extra = 1", "Temperature.absent",
               "int.x = 1", "object().x = 1", "Temperature(1)", "None.x"):
    try:
        exec(source)
    except (AttributeError, TypeError) as error:
        print(error)
print(getattr(t, "no", "default"), hasattr(t, "degrees"), [name for name in dir(t) if "__" not in name])
