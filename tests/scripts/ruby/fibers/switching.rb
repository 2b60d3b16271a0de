require_relative "../support/failure"

fiber = Fiber.new do |a, b|
  c = Fiber.yield(a + b)
  inner = Fiber.new { Fiber.yield(c * 2) }
  Fiber.yield(inner.resume)
  :done
end
p fiber.resume(1, 2), fiber.resume(5), fiber.resume, fiber.alive?
failure { fiber.resume }
failure { Fiber.yield }
failure { Fiber.new { raise "inside" }.resume }
