import binascii

print(binascii.a2b_uu(binascii.b2a_uu(b"cat")))
try:
    binascii.a2b_uu(b"")
except binascii.Error as error:
    print(error)
