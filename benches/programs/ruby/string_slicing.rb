# Taking strings apart by position and by separator.
scale = Integer(ARGV.fetch(0, 1))

records = Array.new(30_000 * scale) { |i| "  #{100_000 + i}:user#{i % 97}:/home/user#{i % 97}/notes.txt \n" }
total = records.sum do |record|
  number, name, path = record.chomp.strip.split(":")
  folder, _, file = path.rpartition("/")
  number[2, 3].to_i + name[4..].size + folder.delete_prefix("/home").size + file[0...-4].reverse.ord
end

text = records.join
total += (0...text.size).step(7).count { |index| text[index] == "u" }
rest = text[0, 20_000 * scale]
total += rest.slice!(0, 5).size until rest.empty?
puts total
