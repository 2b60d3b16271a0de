for value, specs in ((1234567, ("", ",", "_x", "#b", "+012,", "^12", ".2e", "*<9")), (-12.5, ("", "8.3f", "08", "e", ".2", ".3", "g", ".0%", "=8")),
                     (1e-7, ("", "g", "z.2f", ".3")), (float("inf"), ("6", "F")), ("text", ("6", ">6", ".2", "é^7"))):
    print([format(value, spec) for spec in specs])
print("%5d|%-5s|%05.1f|%x|%#o|%r|%c|%%|%+.2e|%*d|%.3d" % (3.9, "a", -2.55, 255, 8, "q", 65, 1234.5, 3, 7, 5), "%(a)s" % {"a": 1}, "%s" % [1])
print("{} {!r} {k[0]} {v.real:>{w}} {{}}".format(1, "s", k=[5], v=2, w=3), "{1}{0}".format("a", "b"))
for source in ("'%d' % 'a'", "'%s %s' % 1", "'' % 1", "'{0}{}'.format(1)", "'{1}'.format(1)", "'{'.format()", "format(1.5, 'd')", "format([], 's')"):
    try:
        eval(source)
    except Exception as error:
        print(type(error).__name__, error)
