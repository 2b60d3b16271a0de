# Dynamic programming in a hash, and a search with a set.
scale = Integer(ARGV.fetch(0, 1))

def longest_chain(limit)
  lengths = { 1 => 1 }
  (2...limit).each do |n|
    path = []
    until lengths.key?(n)
      path << n
      n = n.even? ? n / 2 : (3 * n) + 1
    end
    length = lengths[n]
    path.reverse_each { |step| lengths[step] = length += 1 }
  end
  lengths.values.max
end

def flood(size)
  seen = Set[[0, 0]]
  work = [[0, 0]]
  until work.empty?
    x, y = work.pop
    [[x + 1, y], [x, y + 1]].each { |cell| work << cell if cell[0] < size && cell[1] < size && seen.add?(cell) }
  end
  seen.size
end

puts "#{longest_chain(60_000 * scale)} #{flood(Integer.sqrt(35_000 * scale))}"
