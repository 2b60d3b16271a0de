module Kernel
  module_function

  def __raise_any(*details, **options)
    error = Kernel.__prepare_exception(details, options)
    DLR.__foreign?(error) ? Kernel.__raise_foreign(error) : error.__raise
  end

  # The exception that the arguments of `raise` stand for.
  def __prepare_exception(details, options)
    return Kernel.__exception_with_cause(details, options) if options.key?(:cause)

    details << options unless options.empty?
    details.empty? ? $! || RuntimeError.new("") : Kernel.__make_exception(*details)
  end

  def __exception_with_cause(details, options)
    cause = options.delete(:cause)
    Kernel.raise ArgumentError, "only cause is given with no arguments" if details.empty? && options.empty?
    unless cause.nil? || Exception === cause || DLR.__foreign?(cause)
      Kernel.raise TypeError, "exception object expected"
    end

    error = Kernel.__prepare_exception(details, options)
    earlier = cause
    earlier = earlier.cause while Exception === earlier && !earlier.cause.equal?(error)
    Kernel.raise ArgumentError, "circular causes" if Exception === earlier
    Exception === error ? error.__with_cause(cause) : error
  end

  def __make_exception(source, message = (is_bare = true; nil), backtrace = (is_plain = true; nil))
    return RuntimeError.new(source) if is_bare && String === source
    return DLR.__exception(source, *([message] unless is_bare)) if DLR.__foreign?(source)

    unless (Class === source || Exception === source) && source.respond_to?(:exception)
      return RuntimeError.new(source.to_str) if is_bare && Kernel.__responds?(source, :to_str)

      Kernel.raise TypeError, "exception class/object expected" unless Kernel.__responds?(source, :exception)
    end
    error = is_bare ? source.exception : source.exception(message)
    Kernel.raise TypeError, "exception object expected" unless Exception === error
    error.set_backtrace(backtrace) unless is_plain
    error
  end

  def __refuse_keywords(unknown)
    Kernel.raise ArgumentError, "unknown keyword#{"s" if unknown.size > 1}: #{unknown.keys.map(&:inspect).join(", ")}"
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

  # Lowering answers a plain call of these two. They are here for reflection.
  def block_given? = Kernel.raise(NotImplementedError, "dlr answers block_given? only when it is called by name")
  def local_variables = Kernel.raise(NotImplementedError, "dlr answers local_variables only when it is called by name")

  def catch(tag = Object.new)
    catchers = Fiber.current.__catchers
    catchers << [tag, Kernel.proc { |value| return value }]
    yield tag
  ensure
    catchers&.pop
  end

  def throw(tag, value = nil)
    Fiber.current.__catchers.reverse_each { |wanted, leave| leave.call(value) if tag.__same?(wanted) }
    Kernel.raise UncaughtThrowError.new(tag, value, "uncaught throw %p")
  end

  def caller_locations(start = 1, count = nil)
    return Kernel.__caller_locations(0)[start] if Range === start

    Kernel.raise ArgumentError, "negative level (#{start})" if Kernel.__to_int(start) < 0
    Kernel.raise ArgumentError, "negative size (#{count})" if count && Kernel.__to_int(count) < 0
    Kernel.__caller_locations(start, count)
  end

  def caller(start = 1, count = nil) = Kernel.caller_locations(start, count)&.map(&:to_s)

  def exit(status = true)
    Kernel.raise SystemExit.new([true, false].include?(status) ? status : Kernel.__to_int(status), "exit")
  end

  def exit!(status = false)
    $__exit_hooks&.clear
    Kernel.exit(status)
  end

  def abort(message = (is_silent = true; nil))
    Kernel.raise SystemExit.new(1, "exit") if is_silent

    message = Kernel.__to_str(message)
    $stderr.puts(message)
    Kernel.raise SystemExit.new(1, message)
  end

  def at_exit(&block)
    Kernel.raise ArgumentError, "called without a block" unless block

    ($__exit_hooks ||= []) << block
    block
  end

  # Each hook sees the latest failure as `$!`. The host reports the last one, and this those before it.
  def __run_exit_hooks
    failure = nil
    until $__exit_hooks.empty?
      begin
        Kernel.__while_handling(failure || $__uncaught, &$__exit_hooks.pop)
      rescue Exception => e
        $stderr.write(failure.full_message) unless failure.nil? || SystemExit === failure
        failure = e
      end
    end
    failure&.__raise
  end

  def __while_handling(error)
    error ? error.__raise : yield
  rescue Exception => e
    e.equal?(error) ? yield : Kernel.raise
  end

  # A duration in seconds, or nil for ever.
  def __interval(duration)
    return if duration.nil?

    Kernel.raise TypeError, "can't convert #{duration.class} into time interval" unless duration.respond_to?(:divmod)
    seconds = Float === duration ? duration : duration.divmod(1).sum.to_f
    seconds < 0 ? Kernel.raise(ArgumentError, "time interval must not be negative") : seconds
  end

  def sleep(duration = nil)
    seconds = Kernel.__interval(duration)
    return Kernel.__sleep(seconds || Float::INFINITY) || seconds.round unless $__threads

    start = Thread.__now
    Thread.pass if seconds == 0
    Thread.current.__sleep(seconds || (Float::INFINITY if Thread.current.equal?(Thread.main)))
    (Thread.__now - start).round
  end

  def rand(limit = nil)
    return Random.__shared.__fraction(false) if limit.nil?
    return Random.__shared.__at_most(limit - 1) if Integer === limit && limit > 0
    return Random.__shared.__within(limit) if Range === limit

    limit = limit ? Kernel.__to_int(limit).abs : 0
    limit == 0 ? Random.rand : Random.rand(limit)
  end

  def srand(...) = Random.srand(...)
  def trap(...) = Signal.trap(...)
  def set_trace_func(hook) = hook && Kernel.raise(NotImplementedError, "dlr cannot trace calls")

  # `mismatch` is what lowering noted of the part that failed.
  def __fail_pattern(subject, mismatch)
    reason =
      case mismatch
      in [:value, pattern, part] then "#{pattern.inspect} === #{part.inspect} does not return true"
      in [:guard] then "guard clause does not return true"
      in [:deconstruct | :deconstruct_keys => name, part] then "#{part.inspect} does not respond to ##{name}"
      in [:length, list, count, is_open]
        "#{list.inspect} length mismatch (given #{list.size}, expected #{count}#{"+" if is_open})"
      in [:find, list] then "#{list.inspect} does not match to find pattern"
      in [:rest, table, keys] then "#{"rest of " unless keys.empty?}#{table.except(*keys).inspect} is not empty"
      in [:key, key, matchee]
        Kernel.raise NoMatchingPatternKeyError.new("#{subject.inspect}: key not found: #{key.inspect}", key:, matchee:)
      end
    Kernel.raise NoMatchingPatternError, "#{subject.inspect}: #{reason}"
  end
end
