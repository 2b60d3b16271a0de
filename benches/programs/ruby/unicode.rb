# The usual string operations, on text that is not ASCII.
scale = Integer(ARGV.fetch(0, 1))

words = %w[naïve café Straße Ελλάδα привет 日本語 mañana smörgåsbord déjà 🙂ok]
lines = Array.new(8000 * scale) { |i| Array.new(6) { |j| words[((i * 3) + (j * j)) % words.size] }.join(" ") }
total = lines.sum do |line|
  line.upcase.size + line.reverse.index(" ") + line[5, 10].bytesize + line.center(60, "·").size +
    line.split.map(&:capitalize).max.size + line.tr("éï", "ei").bytesize
end

text = lines.join("\n")
total += text.each_char.count { |letter| letter == "é" } + text.codepoints.sum + text.scan(/\p{Cyrillic}+/).size
start = text[0, 3000 * scale]
total += (0...start.size).count { |index| start[index] == "a" }
puts total
