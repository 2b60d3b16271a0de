# One call site that sees thirty classes.
scale = Integer(ARGV.fetch(0, 1))

classes = Array.new(30) do |sides|
  Class.new do
    const_set(:SIDES, sides)
    def initialize(size) = @size = size
    def perimeter = @size * self.class::SIDES
  end
end
shapes = Array.new(1000 * scale) { |i| classes[i % 30].new(i) }
total = 0
800.times { shapes.each { |shape| total += shape.perimeter } }
puts total
