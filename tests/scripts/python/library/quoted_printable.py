import binascii

for text in [b"", b"a_b=3D=e9", b"soft=\r\nbreak=\nend=", b"=\rno end", b"==41", b"=4", b"=4G=G4"]:
    print(binascii.a2b_qp(text), binascii.a2b_qp(text, header=True))
print(binascii.a2b_qp(b"x=41=\n" * 200) == b"xA" * 200)
