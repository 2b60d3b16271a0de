require_relative "../support/failure"

%w[UTF-16LE UTF-32BE ISO-8859-1 Windows-1252].each do |name|
  p "café".encode(name).then { [it.bytes, it.size, it.encode("UTF-8")] }
end
%w[Shift_JIS EUC-JP].each { |name| p "日本a".encode(name).then { [it, it.size, it.reverse.bytes, it.valid_encoding?] } }
p "é€".encode("US-ASCII", undef: :replace), "é<".encode("US-ASCII", xml: :text)
p "é".encode("US-ASCII", fallback: { "é" => "e" })
p "a\xffb".scrub, "a\xffb".scrub { |bytes| bytes.unpack1("H*") }, "a\xff".chars, "a\r\n".encode(universal_newline: true)
failure { "€".encode("ISO-8859-1") }
failure { "\xff".encode("UTF-16LE") }
failure { "é" + "\xff".b }
failure { "\xff" =~ /x/ }
failure { "é".encode("ISO-8859-1") =~ /é/ }
failure { Encoding.find("none") }
p Encoding.compatible?("a".b, "é"), ("a".b + "é").encoding, :a.encoding
p 1.to_s.encoding, 233.chr("UTF-8"), Encoding::BINARY.names
p "é".unicode_normalize(:nfd).codepoints, "Éß".swapcase, "İ".downcase(:turkic), "e\u0301🇫🇷".grapheme_clusters.size
p "héllo héllo".rindex(/é.*o/), "hello".rindex(/hel+o/, 1), "héllo".byterindex(/l/), "a\0b c".split

converter = Encoding::Converter.new("UTF-8", "ISO-8859-1")
p converter.primitive_convert(+"a€b", output = +""), output, converter.primitive_errinfo
