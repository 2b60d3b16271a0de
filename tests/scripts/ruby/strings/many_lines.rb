text = (1..100).map { "line #{it}\r\n" }.join
[[], ["0\r\n"], [nil], [""]].each do |separator|
  seen = []
  text.each_line(*separator, chomp: true) { seen << it }
  p [seen.size, seen.last.size, seen == text.lines(*separator, chomp: true)]
end
p text.each_line.first(2), text.each_line.count, "".each_line.to_a, "".lines(nil), ("a\n" * 32).each_line.count

count = 0
text.each_line { text.clear && count += 1 }
p count
