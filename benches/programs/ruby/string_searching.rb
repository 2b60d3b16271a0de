# Finding, counting and replacing plain text.
scale = Integer(ARGV.fetch(0, 1))

words = %w[alpha beta gamma delta epsilon zeta eta theta iota kappa lambda]
lines = Array.new(30_000 * scale) { |i| Array.new(8) { |j| words[((i * 7) + (j * j)) % words.size] }.join(" ") }
text = lines.join("\n")

found = 0
position = -1
found += 1 while (position = text.index("eta", position + 1))
found += lines.count { |line| line.include?("gamma") && !line.start_with?("alpha", "beta") }
found += lines.count { |line| line.end_with?("kappa") }
found += lines.sum { |line| line.rindex("a") + line.count("aeiou") }
puts "#{found} #{text.gsub("theta", "T").size} #{text.tr("a-m", "n-z").sum} #{text.scan("iota").size}"
