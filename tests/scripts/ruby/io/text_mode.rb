require "tempfile"

Tempfile.create do |file|
  path = file.path
  File.binwrite(path, "\xef\xbb\xbfé\r\nb\rc\n\r\n\r\nd\r")
  p File.read(path, mode: "rt:bom|utf-8"), File.read(path, mode: "r:bom|utf-8")
  File.open(path, "rt:bom|utf-8") { |text| p text.readlines }
  File.open(path, "rt:bom|utf-8") { |text| p text.readlines("") }
  File.open(path, "rt:bom|utf-8") { |text| p text.each_char.to_a }
  File.open(path, "rt:bom|utf-8") { |text| p text.read(5) }
  p File.readlines(path, chomp: true, encoding: "bom|utf-8", universal_newline: true)
  File.write(path, "a\nb\n", newline: :crlf)
  p File.binread(path)

  File.binwrite(path, "#{"x" * 65_535}\r\ny")
  File.open(path, "rt") { |text| p text.map(&:size) }

  File.binwrite(path, "abcdef")
  File.open(path, "r:utf-8") do |input|
    input.ungetc("é")
    p input.getc, input.read(2)
    input.ungetbyte(65)
    "0123456789".each_char { |digit| input.ungetc(digit) }
    p input.read
    input.ungetc("z")
    p input.read, input.eof?
  end
end
