p [1, 2, -1].pack("CnL>").bytes, ["ab", 1.5].pack("A3g").bytes, [233, 97].pack("U*"), ["hi there"].pack("m0")
p "\x01\x00\x02\xff".unpack("Cnc"), "aGk=".unpack1("m"), "ab \0cd".unpack("A4a*"), "\x0f\xa0".unpack("H2B*")
p [2.5].pack("E").unpack1("E"), ["616263"].pack("H*"), "é".unpack("U*")
