# Appending, interpolating, joining and concatenating.
scale = Integer(ARGV.fetch(0, 1))

page = +""
(100_000 * scale).times { |i| page << "<li id=\"item-#{i}\">" << (i.even? ? "even" : "odd") << "</li>\n" }
rows = Array.new(40_000 * scale) { |i| [i, "name#{i % 100}", :active, i * 3].join(",") }
paths = rows.map { |row| ["usr", "share", row[0, 4]].inject { |path, part| path + File::SEPARATOR + part } }
rulers = Array.new(40_000 * scale) { |i| ("-" * (i % 40)).prepend("+").concat("+") }
puts "#{page.size} #{rows.join("\n").size} #{paths.sum(&:size)} #{rulers.sum(&:size)}"
