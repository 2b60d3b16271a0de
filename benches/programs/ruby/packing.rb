# Binary records, checksums and transfer encodings.
scale = Integer(ARGV.fetch(0, 1))
count = 60_000 * scale

data = "".b
count.times { |i| data << [i, i % 65_536, i * 0.5, "tag#{i % 10}"].pack("NnEa6") }
total = (0...count).sum do |i|
  id, kind, weight, tag = data.unpack("NnEZ6", offset: i * 20)
  id + kind + weight.to_i + tag.size
end
data.each_byte { |byte| total = ((total * 31) + byte) & 0xffff_ffff }
puts "#{total} #{data.unpack("L<*").pack("L>*").sum} #{[data].pack("m0").unpack1("m0").size} #{data.unpack1("H*").size}"
