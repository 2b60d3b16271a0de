# Making, composing and calling procs and lambdas.
scale = Integer(ARGV.fetch(0, 1))

def counter
  count = 0
  ->(step) { count += step }
end

def adder(amount) = proc { |value| value + amount }
def twice(value) = yield(yield(value))

bump = counter
steps = [adder(1), ->(value) { value * 3 }, adder(5) >> adder(-2), 1000.method(:gcd).to_proc]
total = 0
(100_000 * scale).times do |i|
  bump.call(i & 7)
  total += steps.inject(i) { |value, step| step.call(value) } + twice(i, &adder(i))
end
puts "#{total} #{bump.call(0)}"
