import socket

for name in "example.org", "Bücher.example", "straße.de", "пример.испытание", "例え.テスト", "a\xadb.é", "a..b":
    try:
        print(encoded := name.encode("idna"), encoded.decode("idna"))
    except UnicodeError as error:
        print(type(error).__name__)

for family, address in (socket.AF_INET, "10.0.0.1"), (socket.AF_INET6, "1:0::A"), (socket.AF_INET, "1.2.3"):
    try:
        print(socket.inet_ntop(family, socket.inet_pton(family, address)))
    except OSError as error:
        print(error)
socket.setdefaulttimeout(2)
print(socket.getdefaulttimeout())
