p "abc".unpack1("C*"), "".unpack1("C*"), "a".unpack1("N2"), "é\xff".unpack1("U*"), "abc".unpack1("C0 x n*")
text = "あaい".encode("Shift_JIS")
p((-4..4).map { |index| [text[index]&.bytes, text[index, 2]&.bytes] })
