# Runs the block until it is warm, prints what it last gave, and reports the time of the best later round.
def report_when_warm
  result = nil
  rounds = Array.new(12) do
    start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
    result = yield
    Process.clock_gettime(Process::CLOCK_MONOTONIC) - start
  end
  puts result
  warn "seconds: #{rounds.last(4).min}"
end
