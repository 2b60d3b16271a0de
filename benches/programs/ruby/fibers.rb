# A ring of long-lived fibers, and many short-lived ones.
scale = Integer(ARGV.fetch(0, 1))

ring = Array.new(100) do |position|
  Fiber.new do |token|
    loop { token = Fiber.yield(token + position) }
  end
end
token = 0
(2500 * scale).times { ring.each { |fiber| token = fiber.resume(token) % 1_000_003 } }

(15_000 * scale).times do |n|
  task = Fiber.new { Fiber.yield(n) + 1 }
  token += task.resume(task.resume)
end
puts token
