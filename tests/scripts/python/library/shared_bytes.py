import io

data = b"abcdef"
stream = io.BytesIO(data)
print(stream.getvalue() is data, stream.read(2), stream.write(b"X"), data, first := stream.getvalue())
print(stream.getvalue() is first, stream.truncate(4), first, stream.getvalue())
with stream.getbuffer() as view:
    before = stream.getvalue()
    view[0] = ord("Z")
    print(before, stream.getvalue())

source = bytearray(b"abc")
stream = io.BytesIO(source)
source[0] = 0
print(stream.getvalue())


class Pair(tuple):
    pass


pair = (1, 2)
print(pair[:] is pair, type(Pair(pair)[:]), pair[::-1], pair[1:])
print(data[:] is data, source[:] is source, data[1:])
