# A block cannot leave a method that is waiting in another fiber.
def by_return = Fiber.new { return 1 }.resume
def run_in_fiber(&block) = Fiber.new { block.call }.resume
def by_break = run_in_fiber { break 2 }

%i[by_return by_break].each do |name|
  send(name)
rescue LocalJumpError => e
  p e.class
end
