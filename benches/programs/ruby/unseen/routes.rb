# Shortest paths with a binary heap, and the parts of a graph by breadth-first search.
size = Integer.sqrt(7000 * Integer(ARGV.fetch(0, 1)))

Place = Struct.new(:x, :y) do
  def neighbours = [[1, 0], [0, 1], [-1, 0], [0, -1]].map { |dx, dy| Place.new(x + dx, y + dy) }
end

class Heap
  def initialize = @items = []
  def empty? = @items.empty?

  def <<(item)
    index = (@items << item).size - 1
    while index.positive? && (@items[parent = (index - 1) / 2] <=> item).positive?
      @items[index], @items[parent] = @items[parent], item
      index = parent
    end
  end

  def pop
    @items[0], @items[-1] = @items[-1], @items[0]
    @items.pop.tap { sink(0) }
  end

  def sink(index)
    least = [index, (2 * index) + 1, (2 * index) + 2].select { |at| at < @items.size }.min_by { |at| @items[at] }
    return if least.nil? || least == index

    @items[index], @items[least] = @items[least], @items[index]
    sink(least)
  end
end

costs = (0...size).to_a.product((0...size).to_a).to_h { |x, y| [Place.new(x, y), ((x * 7) + (y * y * 13)) % 10] }
best = Hash.new(Float::INFINITY).update(Place.new(0, 0) => 0)
frontier = Heap.new
frontier << [0, 0, 0]
until frontier.empty?
  cost, *position = frontier.pop
  Place.new(*position).neighbours.each do |place|
    next unless costs.key?(place) && cost + costs[place] < best[place]

    frontier << [best[place] = cost + costs[place], *place]
  end
end

land = costs.select { |_, height| height > 3 }.keys.to_set
islands = []
until land.empty?
  queue = [land.first.tap { |place| land.delete(place) }]
  islands << 0
  while (place = queue.shift)
    islands[-1] += 1
    queue.concat(place.neighbours.select { |other| land.delete?(other) })
  end
end
puts "#{best[Place.new(size - 1, size - 1)]} #{islands.size} #{islands.max(3)}"
