# The longest that a small request waits, in a server whose cache keeps turning over.
scale = Integer(ARGV.fetch(0, 1))

def now = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)

cache = Array.new(100_000 * scale) { |i| ["entry #{i}", [i, i]] }
total = longest = 0
(4000 * scale).times do |request|
  start = now
  100.times do |step|
    slot = ((request * 100) + step) * 7919 % cache.size
    total += cache[slot][0].size
    cache[slot] = ["entry #{request}", [request, step]]
  end
  longest = [longest, now - start].max
end
puts total
warn "seconds: #{longest}"
