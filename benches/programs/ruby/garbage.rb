# Objects of every common kind that die young.
scale = Integer(ARGV.fetch(0, 1))

class Event
  attr_reader :fields

  def initialize(name, fields)
    @name = name
    @fields = fields
  end
end

recent = Array.new(64)
total = 0
(200_000 * scale).times do |i|
  recent[i % 64] = Event.new("event #{i}", { id: i, path: [i, i + 1, [i]], range: i..(i + 3) })
  total += recent[i / 2 % 64].fields[:path].size
end
puts total
