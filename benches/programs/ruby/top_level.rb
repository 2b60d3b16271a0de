# A long loop over top-level variables.
limit = 4_000_000 * Integer(ARGV.fetch(0, 1))

total = 0
i = 0
while i < limit
  total = (total + (i * 3)) % 1_000_003
  i += 1
end
puts total
