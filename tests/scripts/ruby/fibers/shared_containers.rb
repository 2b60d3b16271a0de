# A container that one fiber is in the midst of is not recursive for another.
class Pausing
  def pause = (Fiber.yield if Fiber[:pauses])
  def inspect = pause || "pausing"
  def to_s = pause || "pausing"
  def ==(_other) = pause || false
  def hash = pause || 1
end

first = [Pausing.new, [1]]
second = [Pausing.new, [1]]
hash = first.hash
[-> { first.inspect }, -> { first.join("-") }, -> { first == second }, -> { first.hash == hash }].each do |work|
  fiber = Fiber.new(storage: { pauses: true }) { work.call }
  fiber.resume
  p [work.call, fiber.resume]
end

# It is still recursive for the fiber that comes back to it.
first << first
fiber = Fiber.new(storage: { pauses: true }) { first.inspect }
fiber.resume
puts first.inspect, fiber.resume
