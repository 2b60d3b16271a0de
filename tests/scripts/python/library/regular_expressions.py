import re
found = re.search(r"(?P<name>\w+)@(\w+)(\.org)?", "é: zoé@example.com")
print(found, found.groups(), found.groupdict(), found.span(2), found.span(3), found.group(1, 2), found.lastindex, found.expand(r"\2/\g<name>"))
print(re.findall(r"\d+", "a1 ٢3"), re.findall(r"\d+", "a1 ٢3", re.A), re.findall(r"(a)|(b)", "ab"), re.findall(r"\b\w", "an é b"))
print(re.split(r"\s*(,)\s*", "a , b,c", maxsplit=1), re.split("", "ab"), re.sub("x*", "-", "axb"), re.findall("|a", "a"), re.subn("a", r"\n", "aa", count=1))
print(re.findall("^a$", "a\na\n"), re.findall("^a$", "a\na\n", re.M), re.match("a$", "a\n"), re.fullmatch("a|ab", "ab"), re.match(r"a\Z", "a\n"))
print(re.match("(?is) É . ", " é \n "), re.match(r"(?x) a \  b # note", "a b"), re.match("a{,2}{", "aa{"), re.match("a{2}?", "b"), re.match("(?i:a)b", "AB"))
print(re.findall(r"[]a-c[&&^\W-]", "b]&d[ -"), re.match(r"(?P<q>['\"]).*?(?P=q)", "'a\"b' '"), re.match(r"(<)?a(?(1)>)", "<a>"), re.findall(rb"[\x80-\xff]\w", b"\xe9a"))
print(re.sub(r"\w+", lambda word: word[0].title(), "ab cd"), re.escape("a.b c"), re.compile("a", re.I | re.M), re.compile("b").match("ab", 1))
for pattern in ("(", "a)", "[a", r"\q", "*"):
    try:
        re.compile(pattern)
    except re.error:
        print("rejected", pattern)
