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

for address in "1.2.3.4", "127.1", "0x10.010.1", "256.1.1.1", "1.2.3.4.5", "a", "":
    try:
        print(socket.inet_ntoa(socket.inet_aton(address)))
    except OSError as error:
        print(error)
print(socket.htons(1), socket.ntohl(1))
print(repr(socket.AF_INET6), socket.SocketKind(1).name)
