# Turning numbers and objects into text, and back.
scale = Integer(ARGV.fetch(0, 1))

total = 0
(25_000 * scale).times do |i|
  price = i * 0.37
  line = format("%<id>05d %<name>-12s %<price>8.2f %<id>x", id: i, name: "item#{i % 50}", price:)
  cells = [i.to_s.rjust(8), price.round(2).to_s.ljust(10), "#{i % 100}%".center(7), [i, :ok, "a\tb"].inspect]
  total += line.size + cells.sum(&:size) + line[0, 5].to_i + cells[1].to_f.floor + i.to_s(2).size
end
puts total
