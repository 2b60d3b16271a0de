require_relative "../support/failure"

class AppError < StandardError
  attr_reader :code

  def initialize(message = "app failed", code: 0)
    super(message)
    @code = code
  end
end

def attempt
  yield
rescue ArgumentError, TypeError => e
  [:bad, e.class]
rescue AppError => e
  [e.message, e.code]
else
  :fine
ensure
  print "ensure "
end
p(attempt { 1 }, attempt { 1 + nil }, attempt { raise AppError }, attempt { raise AppError.new("x", code: 2) })
p(attempt { raise AppError, "y" }, attempt { raise AppError, code: 3 })
failure { raise "plain" }
failure { raise }
failure { raise 5 }
failure { 1 / 0 }
p (Integer("x") rescue :rescued), $!
begin
  begin
    raise "inner"
  rescue => e
    raise IOError, "outer"
  end
rescue => e
  p e, e.cause, e.backtrace.size, e.detailed_message
end
p RuntimeError.new, RuntimeError.new("a") == RuntimeError.new("a"), Errno::ENOENT.new("f").message
p catch(:done) { 10.times { |i| throw :done, i if i == 3 } }
