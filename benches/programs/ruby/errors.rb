# Raising and rescuing, with cleanups on the way.
class Rejected < StandardError; end

def check(number)
  raise Rejected, "multiple of three" if (number % 3).zero?

  number
end

total = cleanups = 0
2_000_000.times do |n|
  total += check(n)
rescue Rejected
  total -= 1
ensure
  cleanups += 1
end
puts "#{total} #{cleanups}"
