# Building, splitting, counting and sorting strings.
scale = Integer(ARGV.fetch(0, 1))

seed = 1
text = Array.new(60_000 * scale) do
  seed = seed * 48_271 % 2_147_483_647
  "w#{seed % 5003}"
end.join(" ")
counts = nil
4.times do
  counts = Hash.new(0)
  text.split.each { |word| counts[word.upcase] += 1 }
end
top = counts.sort_by { |word, count| [-count, word] }.first(1)
puts "#{top.join(" ")} #{text.each_char.count { |letter| letter == "7" }}"
