module Process
  CLOCK_REALTIME = 0
  CLOCK_MONOTONIC = 1
  CLOCK_PROCESS_CPUTIME_ID = 2
  CLOCK_THREAD_CPUTIME_ID = 3
  Tms = Struct.new(:utime, :stime, :cutime, :cstime)

  def self.clock_gettime(clock, unit = :float_second)
    raise Errno::EINVAL, "clock_gettime" unless (0..3).cover?(clock)

    nanoseconds = __nanoseconds(clock)
    case unit
    when :float_second, nil then nanoseconds / 1e9
    when :float_millisecond then nanoseconds / 1e6
    when :float_microsecond then nanoseconds / 1e3
    when :second then nanoseconds / 1_000_000_000
    when :millisecond then nanoseconds / 1_000_000
    when :microsecond then nanoseconds / 1000
    when :nanosecond then nanoseconds
    else raise ArgumentError, "unexpected unit: #{unit}"
    end
  end

  # All of the processor's time counts as the user's.
  def self.times = Tms.new(clock_gettime(CLOCK_PROCESS_CPUTIME_ID), 0.0, 0.0, 0.0)
  def self.ppid = __identity[0]
  def self.getpgrp = __identity[1]
  def self.uid = __identity[2]
  def self.euid = __identity[3]
  def self.gid = __identity[4]
  def self.egid = __identity[5]
  def self.argv0 = $0.dup.freeze
  def self.abort(...) = Kernel.abort(...)
  def self.exit(...) = Kernel.exit(...)
  def self.exit!(...) = Kernel.exit!(...)
end

# Signals from outside are the host's business. A handler runs only for one that the script sends itself.
module Signal
  def self.list = { "EXIT" => 0 }.merge(Process.__signals.to_h)
  def self.signame(number) = list.key(Kernel.__to_int(number))
  def self.__handlers = $__signal_handlers ||= Hash.new("DEFAULT")

  def self.__number(signal)
    return signal if Integer === signal

    name = (Symbol === signal ? signal.name : Kernel.__to_str(signal)).delete_prefix("SIG")
    list[name] or raise ArgumentError, "unsupported signal 'SIG#{name}'"
  end

  def self.trap(signal, command = (is_block = true; nil), &block)
    raise ArgumentError, "tried to create Proc object without a block" if is_block && !block

    number = __number(signal)
    Kernel.at_exit { __deliver(0) } if number == 0 && !__handlers.key?(0)
    previous = __handlers[number]
    __handlers[number] = is_block ? block : command
    previous
  end

  def self.__deliver(number)
    handler = __handlers[number]
    return handler.call(number) if handler.respond_to?(:call)
    return if number == 0 || !%w[DEFAULT SIG_DFL].include?(handler.to_s)

    Thread.main.raise(signame(number) == "INT" ? Interrupt.new("") : SignalException.new(number))
  end
end
