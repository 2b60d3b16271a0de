name, width = "world", 8
template = t"Hello {name!r:>{width}}, {1 + 1 = }!"
print(template.strings, template.values)
for part in template + t" Bye.":
    print(repr(part))
match template.interpolations[0]:
    case object(expression="name", conversion=conversion, format_spec=spec):
        print(conversion, spec)
try:
    template + "text"
except TypeError as error:
    print(type(error).__name__)
