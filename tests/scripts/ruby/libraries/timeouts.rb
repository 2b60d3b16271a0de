require "timeout"
require "monitor"
require_relative "../support/failure"

p Timeout.timeout(60) { :quick }
failure { Timeout.timeout(0.01) { sleep } }
failure { Timeout.timeout(0.01) { loop { nil } } }
failure { Timeout.timeout(0.01, ArgumentError, "slow") { nil while true } }

# A thread that never waits still lets the others run.
is_done = false
Thread.new { is_done = true }
nil until is_done

monitor = Monitor.new
count = 0
increment = -> { monitor.synchronize { count = count.tap { Thread.pass } + 1 } }
Array.new(3) { Thread.new { 20.times { monitor.synchronize(&increment) } } }.each(&:join)
p count
failure { Regexp.new('\A(a*)*\1\z', timeout: 0.001).match?("#{"a" * 60}x") }
