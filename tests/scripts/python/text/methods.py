s = "  Héllo, wörld!  "
print(len(s), s[3], s[-4], s[2:7], s[::-3], s.strip(), s.strip(" H!"), s.upper(), s.title(), s.swapcase(), s.find("ö"), s.rfind("l", 0, 8))
print(s.split(), s.split(None, 1), "a,b,,c".split(","), "a,b,c".rsplit(",", 1), "a\r\nb\nc".splitlines(True), s.partition(","), "ab".rpartition("x"))
print("aaa".replace("a", "b", 2), "é".replace("", "-"), "banana".count("an"), s.startswith(("x", "Hé"), 2), "x.py".removesuffix(".py"))
print("ab".center(5, "*"), "-5".zfill(4), "a\tb".expandtabs(4), "-".join(map(str, range(3))), "abc".translate(str.maketrans("a", "x", "c")))
print("12".isdigit(), "é".isalpha(), "".isspace(), "Ab Cd".istitle(), "_x1".isidentifier(), "ß".casefold(), "a" < "b" < "é", ord("é"), chr(8364))
print(repr("it's\n\x00\u200b\xa0é\u0301"), repr('"\''), ascii("é😀"), list("aé"), "ll" in s)
for source in ("s[99]", "s['a']", "s.index('z')", "'-'.join([1])", "s.split('')", "1 in s", "ord('ab')"):
    try:
        eval(source)
    except Exception as error:
        print(type(error).__name__, error)
