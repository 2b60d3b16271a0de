# Arithmetic on integers of many words, and on some just over one.
scale = Integer(ARGV.fetch(0, 1))

def digits_of_pi(count)
  q, r, t, k = 1, 0, 1, 1
  digits = []
  while digits.size < count
    digit = ((q * 3) + r) / t
    if digit == ((q * 4) + r) / t
      digits << digit
      q, r = q * 10, (r - (digit * t)) * 10
    else
      q, r, t, k = q * k, ((q * 2) + r) * ((2 * k) + 1), t * ((2 * k) + 1), k + 1
    end
  end
  digits
end

factorial = (1..(2000 * scale)).inject(:*)
state = 1
(100_000 * scale).times { state = ((state * 6_364_136_223_846_793_005) + 1_442_695_040_888_963_407) & ((2**64) - 1) }
total = (1..scale).sum { |round| digits_of_pi(600).sum + (3.pow((2**1000) + round, (2**1279) - 1) % 1000) }
puts "#{factorial.to_s.size} #{Integer.sqrt(factorial).bit_length} #{state} #{total}"
