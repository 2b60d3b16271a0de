# Accessors, memoised readers, Structs and Data.
scale = Integer(ARGV.fetch(0, 1))

class Temperature
  attr_accessor :celsius

  def initialize = @celsius = 0
  def fahrenheit = (celsius * 9 / 5) + 32
  def limit = @limit ||= 100

  def fahrenheit=(degrees)
    self.celsius = (degrees - 32) * 5 / 9
  end
end

Reading = Struct.new(:place, :degrees, keyword_init: true)
Point = Data.define(:x, :y)

temperature = Temperature.new
total = 0
(500_000 * scale).times do |i|
  temperature.fahrenheit = i % 200
  total += temperature.fahrenheit + temperature.limit
end
(40_000 * scale).times do |i|
  reading = Reading.new(place: Point.new(i, 1).with(y: 2), degrees: i)
  reading[:degrees] += 1
  total += reading.degrees + reading.to_h.size + (reading.place == Point.new(x: 5, y: 2) ? 1 : 0)
end
puts total
