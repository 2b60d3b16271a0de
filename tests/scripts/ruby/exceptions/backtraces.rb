def labels(locations) = locations.map { |location| "#{location.lineno} #{location.label}" }

def look_up
  [1].each do |key|
    {}.fetch(key)
  end
end

begin
  look_up
rescue KeyError => e
  p labels(e.backtrace_locations)
end
1.times { p labels(caller_locations(0)), labels(caller_locations(1, 1)) }

queue = Queue.new
thread = Thread.new { queue.pop }
Thread.pass until thread.stop?
p labels(thread.backtrace_locations)
