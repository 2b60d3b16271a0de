import unicodedata

text = "añ€😀" * 40
print(len(text), text[157], text[-2:], text[5:14:3], text.index("😀", 100), text.upper()[:4])
lone = "a\udc80b"
print(len(lone), ascii(lone), lone.encode("utf-8", "surrogateescape"), lone.encode("utf-8", "surrogatepass"))
print(b"a\x80b".decode("utf-8", "surrogateescape") == lone, "\ud83d" + "\ude00" == "😀")
try:
    lone.encode()
except UnicodeEncodeError as error:
    print(error.start, error.end, error.reason)
for handler in ("replace", "ignore", "xmlcharrefreplace", "backslashreplace", "namereplace"):
    print("é€".encode("ascii", handler))
print("é€".encode("utf-16-be"), "é€".encode("cp1252"), int("١٢"), "ǆ".title(), "ß".casefold())
print(unicodedata.name("é"), unicodedata.category("€"), ascii(unicodedata.normalize("NFD", "é")))
