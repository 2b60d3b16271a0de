# Recursion, keyword arguments and closures.
def fib(n) = n < 2 ? n : fib(n - 1) + fib(n - 2)
def scale(value, by: 2, plus: 0) = (value * by) + plus

def counter
  count = 0
  ->(step) { count += step }
end

bump = counter
3_000_000.times { |i| bump.call(scale(i & 7, plus: 1)) }
puts "#{fib(32)} #{bump.call(0)}"
