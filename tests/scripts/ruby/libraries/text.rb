require "stringio"
require "strscan"

out = StringIO.new
out.puts "one", 2
out << "three"
p out.string, out.rewind, out.gets, out.read(2), out.each_line.to_a, out.eof?
scanner = StringScanner.new("x = 12 + y")
p scanner.scan(/\w+/), scanner.skip(/\s*=\s*/), scanner.scan(/\A(\d)(\d)/), scanner[2], scanner.check(/y/)
p scanner.scan_until(/\+/), scanner.pos, scanner.rest, scanner.getch, scanner.scan("y"), scanner.eos?
