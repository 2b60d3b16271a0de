# Recursion, and optional, keyword and splat arguments.
scale = Integer(ARGV.fetch(0, 1))

def fib(n) = n < 2 ? n : fib(n - 1) + fib(n - 2)
def resize(value, by: 2, plus: 0) = (value * by) + plus
def add(first, second = 1, *others) = first + second + others.size
def logged(*args, **options) = resize(*args, **options)
def forwarded(...) = add(...)

total = (1..scale).sum { fib(26) }
options = { by: 3 }
(150_000 * scale).times do |i|
  pair = [i, 2]
  total += resize(i & 7, plus: 1) + add(i) + add(*pair, 3) + logged(i, plus: 2) + resize(i, **options) + forwarded(i, 4)
end
puts total
