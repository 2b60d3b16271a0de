# Raising and rescuing, with cleanups on the way.
scale = Integer(ARGV.fetch(0, 1))

class Rejected < StandardError; end

def check(number)
  raise Rejected, "multiple of three" if (number % 3).zero?

  number
end

total = cleanups = 0
(150_000 * scale).times do |n|
  total += check(n)
rescue Rejected
  total -= 1
ensure
  cleanups += 1
end
(10_000 * scale).times do |n|
  total += catch(:found) { [1, 2, 3].each { |step| throw :found, step if step > n % 3 } }
  total += n.even? ? Integer("x#{n}") : { a: 1 }.fetch(:b)
rescue ArgumentError, KeyError => e
  total += e.message.size
end
puts "#{total} #{cleanups}"
