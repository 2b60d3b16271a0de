Fiber[:depth] = 1
Fiber.new do
  p Fiber[:depth]
  Fiber[:depth] = 2
end.resume
p Fiber[:depth], Fiber.new(storage: { other: 3 }) { [Fiber[:depth], Fiber[:other]] }.resume
