module Kernel
  module_function

  def raise(*args, **options)
    cause = options.key?(:cause) ? [options.delete(:cause)] : []
    args << options unless options.empty?
    Kernel.raise ArgumentError, "only cause is given with no arguments" if args.empty? && !cause.empty?
    error = args.empty? ? $! || RuntimeError.new("") : Kernel.__make_exception(*args)
    DLR.__foreign?(error) ? Kernel.__raise_foreign(error) : error.__raise(*cause)
  end
  alias fail raise

  def __make_exception(source, *details)
    return RuntimeError.new(source) if String === source && details.empty?
    return source.respond_to?(:new) ? source.new(*details) : source if DLR.__foreign?(source)

    Kernel.raise TypeError, "exception class/object expected" unless source.respond_to?(:exception)
    error = source.exception(*details.first(1))
    Kernel.raise TypeError, "exception object expected" unless Exception === error
    error.set_backtrace(details[1]) if details.size > 1
    error
  end

  def loop
    return to_enum(:loop) { Float::INFINITY } unless block_given?

    begin
      yield while true
    rescue StopIteration => e
      e.result
    end
  end

  def proc(&block) = block || Kernel.raise(ArgumentError, "tried to create Proc object without a block")

  def lambda(&block)
    Kernel.raise ArgumentError, "tried to create Proc object without a block" unless block
    Kernel.raise ArgumentError, "the lambda method requires a literal block" unless block.lambda?
    block
  end

  def catch(tag = Object.new)
    outer = $__catcher
    $__catcher = [tag, Kernel.proc { |value| return value }, outer]
    yield tag
  ensure
    $__catcher = outer
  end

  def throw(tag, value = nil)
    catcher = $__catcher
    catcher = catcher[2] until catcher.nil? || catcher[0].equal?(tag)
    Kernel.raise UncaughtThrowError.new(tag, value) unless catcher
    catcher[1].call(value)
  end

  def caller_locations(start = 1, count = nil)
    Range === start ? Kernel.__caller_locations(0)[start] : Kernel.__caller_locations(start, count)
  end

  def caller(...) = Kernel.caller_locations(...)&.map(&:to_s)
  def __method__ = nil
  def exit(status = true) = Kernel.raise(SystemExit.new(status, "exit"))

  def exit!(status = false)
    $__exit_hooks&.clear
    Kernel.exit(status)
  end

  def abort(message = nil)
    $stderr.puts(message) if message
    Kernel.raise SystemExit.new(1, message || "exit")
  end

  def at_exit(&block)
    Kernel.raise ArgumentError, "called without a block" unless block
    ($__exit_hooks ||= []) << block
    block
  end

  def __run_exit_hooks
    $__exit_hooks.pop.call until $__exit_hooks.empty?
  ensure
    __run_exit_hooks unless $__exit_hooks.empty?
  end

  def sleep(seconds = nil)
    Kernel.raise TypeError, "can't convert #{seconds.class} into time interval" unless Numeric === (seconds || 0)
    Kernel.raise ArgumentError, "time interval must not be negative" if seconds&.negative?
    return Kernel.__sleep(seconds || Float::INFINITY) || seconds.round unless $__threads

    start = Thread.__now
    Thread.current.__woken?
    Thread.__wait(seconds) { Thread.current.__woken? }
    (Thread.__now - start).round
  end

  def rand(limit = nil)
    return Random.rand(limit) if Range === limit

    limit = limit ? Kernel.__to_int(limit).abs : 0
    limit == 0 ? Random.rand : Random.rand(limit)
  end

  def trap(...) = Signal.trap(...)
  def srand(...) = Random.srand(...)
  def fork(*) = Kernel.raise(NotImplementedError, "dlr does not support child processes")
  alias system fork
  alias spawn fork
  alias exec fork
  alias ` fork
end
