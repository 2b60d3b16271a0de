require_relative "../support/failure"

queue = Queue.new
workers = Array.new(2) { |id| Thread.new { [id, Enumerator.produce { queue.pop }.take_while(&:itself).sum] } }
5.times { |n| queue << n }
queue.close
p workers.map(&:value).sum(&:last), workers.map(&:alive?)
lock = Mutex.new
total = 0
Array.new(3) { Thread.new { lock.synchronize { seen = total; sleep 0.001; total = seen + 1 } } }.each(&:join)
p total
broken = Thread.new { Thread.current.report_on_exception = false; raise "in thread" }
failure { broken.join }
p Thread.new { sleep }.kill.join.status
