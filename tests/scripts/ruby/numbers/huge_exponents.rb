[-(2**62), 2**62, -(2**61)].product([2, 3, -7]).each do |exponent, base|
  base.pow(exponent)
rescue ArgumentError => e
  puts e.message
end
p 1.pow(-(2**62)), (-1).pow(2**62)
