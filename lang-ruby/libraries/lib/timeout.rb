module Timeout
  VERSION = "0.6.0".freeze

  class Error < RuntimeError; end

  # What passes through the block, so that a bare `rescue` there does not stop it.
  class ExitException < Exception; end

  module_function

  def timeout(seconds, kind = nil, message = nil)
    return yield seconds if seconds.nil? || seconds.zero?
    raise ArgumentError, "Timeout sec must be a non-negative number" if seconds < 0

    message ||= "execution expired"
    signal = kind ? kind.new(message) : ExitException.new(message)
    watchdog = Thread.new(Thread.current, Thread.__now + seconds) do |target, deadline|
      sleep [deadline - Thread.__now, 0].max
      target.raise(signal)
    end
    yield seconds
  rescue ExitException => e
    e.equal?(signal) ? raise(Error, message, e.backtrace) : raise
  ensure
    watchdog&.kill
  end
end
