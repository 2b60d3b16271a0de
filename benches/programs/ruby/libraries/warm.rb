# Times a library's work once it is warm.
WARM_UP_SECONDS = 2.0
TIMED_SECONDS = 0.5

def seconds_each(duration)
  start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
  (1..).each do |runs|
    yield
    elapsed = Process.clock_gettime(Process::CLOCK_MONOTONIC) - start
    return elapsed / runs if elapsed > duration
  end
end

def measure(&)
  seconds_each(WARM_UP_SECONDS, &)
  puts yield
  warn "seconds: #{seconds_each(TIMED_SECONDS, &)}"
end
