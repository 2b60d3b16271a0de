class Exception
  def self.exception(...) = new(...)
  def self.to_tty? = IO === $stderr && $stderr.tty?
  def exception(message = self) = message.equal?(self) ? self : clone.__with_message(message)
  def message = to_s.to_s

  def ==(other)
    equal?(other) || (other.class == self.class && message == other.message && backtrace == other.backtrace)
  end

  def inspect
    text = to_s
    return self.class.to_s if text.empty?

    text.include?("\n") ? "#<#{self.class}: #{text.inspect}>" : "#<#{self.class}: #{text}>"
  end

  def backtrace_locations = @__locations || (frozen? ? __locations : @__locations = __locations)

  def set_backtrace(lines)
    lines = [lines] if String === lines
    if Array === lines && !lines.empty? && lines.all?(Thread::Backtrace::Location)
      @__locations = lines
      return __set_backtrace(lines.map(&:to_s))
    end
    unless lines.nil? || (Array === lines && lines.all?(String))
      raise TypeError, "backtrace must be an Array of String or an Array of Thread::Backtrace::Location"
    end

    __set_backtrace(lines)
  end

  def __marshal_contents
    details = %i[name args key receiver status errno].select { |name| instance_variable_defined?(:"@__#{name}") }
    details -= %i[receiver args] if NameError === self
    own = { mesg: __given_message, bt: backtrace }.merge(details.to_h { |name| [name, __variable(:"@__#{name}")] })
    (cause ? own.merge(cause:) : own).to_a
  end

  def __highlighting(choice)
    unless [nil, true, false].include?(choice)
      raise ArgumentError, "expected true or false as highlight: #{choice.inspect}"
    end

    choice
  end

  def detailed_message(highlight: false, **)
    bold, underline, plain = ["\e[1m", "\e[1;4m", "\e[m"] if __highlighting(highlight)
    return "#{underline}#{instance_of?(RuntimeError) ? "unhandled exception" : self.class}#{plain}" if message.empty?

    first, *rest = message.split("\n", -1)
    first += " (#{underline}#{self.class}#{plain}#{bold})" if self.class.name
    [first, *rest].map { |line| line.empty? ? line : "#{bold}#{line}#{plain}" }.join("\n")
  end

  def full_message(highlight: nil, order: nil, **options)
    highlight = Exception.to_tty? if __highlighting(highlight).nil?
    unless [nil, :top, :bottom].include?(order)
      raise ArgumentError, "expected :top or :bottom as order: #{order.inspect}"
    end

    chain = [self]
    while Exception === (cause = chain.last.cause)
      break if chain.any? { |seen| seen.equal?(cause) }

      chain << cause
    end
    reports = chain.map { |error| error.__report(order == :bottom, { highlight:, **options }) }
    reports.map! { |report| report.end_with?("\n") ? report : "#{report}\n" } if chain.size > 1 || backtrace&.any?
    return reports.join unless order == :bottom

    "#{highlight ? "\e[1mTraceback\e[m" : "Traceback"} (most recent call last):\n#{reports.reverse.join}"
  end

  def __report(is_reversed, options)
    place, *callers = backtrace
    text = Kernel.__try_str(detailed_message(**options)) if respond_to?(:detailed_message)
    head = "#{place || $0}: #{text || (options[:highlight] ? "\e[1;4m#{self.class}\e[m" : self.class)}"
    return [head.chomp, *callers.map { |line| "\tfrom #{line}" }].join("\n") unless is_reversed

    width = callers.size.to_s.size + 4
    numbered = callers.each_with_index.map { |line, index| "\t#{(index + 1).to_s.rjust(width)}: from #{line}" }
    [*numbered.reverse, head].join("\n")
  end
end

class Thread::Backtrace
  def self.limit = -1
end

class Thread::Backtrace::Location
  def path = @__path
  def absolute_path = Kernel.__resolve_source(@__path)
  def lineno = @__lineno
  def label = @__label
  def base_label = @__label.sub(/\Ablock (\(\d+ levels\) )?in /, "").sub(/\A[\w:]+[#.]/, "")
  def to_s = "#{@__path}:#{@__lineno}:in '#{@__label}'"
  def inspect = to_s.inspect
end

class LoadError
  def self.__note(path)
    case path[%r{\A[^/]*}]
    when /\.(so|bundle|dll)\z/ then " (dlr cannot load C extensions)"
    when "net", "openssl", "open-uri", "resolv" then " (dlr has no sockets)"
    when "coverage", "fiddle", "io", "objspace", "pty", "readline", "ripper", "rubygems", "zlib"
      " (dlr does not have this part of the standard library)"
    else " (dlr cannot load C extensions)" if path.end_with?(".so")
    end
  end

  def self.__for(path)
    new("cannot load such file -- #{path}#{__note(path)}").tap { |error| error.instance_variable_set(:@__path, path) }
  end

  def path = @__path
end

class SyntaxError
  def path = message[/\A(.+?):\d+: /, 1]&.then { |name| name unless name.start_with?("(eval") }
end

class SignalException
  def initialize(signal, name = nil)
    raise TypeError, "no implicit conversion of #{signal.class} into Integer" if name && !(Integer === signal)

    @__signo = Signal.__number(Symbol === signal || String === signal ? signal : Kernel.__to_int(signal))
    raise ArgumentError, "invalid signal number (#{@__signo})" unless @__signo.between?(0, 64)

    super(name || "SIG#{Signal.signame(@__signo) || @__signo}")
  end

  def signo = @__signo
  def signm = message
end

class Interrupt
  def initialize(name = "Interrupt") = super(Signal.__number("INT"), name)
end

class NoMatchingPatternKeyError
  def initialize(message = nil, key: nil, matchee: nil)
    @__key = key
    @__matchee = matchee
    super(message)
  end

  def key = @__key
  def matchee = @__matchee
end

class SystemExit
  def initialize(*args)
    @__status = case args[0]
                when Integer then args.shift
                when true, false then args.shift ? 0 : 1
                else 0
                end
    super(*args)
  end

  def status = @__status
  def success? = @__status == 0
end

class UncaughtThrowError
  def initialize(tag, value, template = "uncaught throw %p")
    @__tag = tag
    @__value = value
    super(format(template, tag))
  end

  def tag = @__tag
  def value = @__value
end

class KeyError
  def initialize(message = nil, **details)
    @__receiver = details[:receiver] if details.key?(:receiver)
    @__key = details[:key] if details.key?(:key)
    super(message)
  end

  def receiver = defined?(@__receiver) ? @__receiver : raise(ArgumentError, "no receiver is available")
  def key = defined?(@__key) ? @__key : raise(ArgumentError, "no key is available")
end

class StopIteration
  def result = @__result
end

class LocalJumpError
  def reason = @__reason || :noreason
  def exit_value = @__exit_value
end

class NameError
  def initialize(message = nil, name = nil, **details)
    @__name = name
    @__receiver = details[:receiver] if details.key?(:receiver)
    super(message)
  end

  def name = @__name
  def receiver = defined?(@__receiver) ? @__receiver : raise(ArgumentError, "no receiver is available")
  def local_variables = []
end

class NoMethodError
  def initialize(message = nil, name = nil, args = [], is_private = false, **details)
    @__args = args
    @__is_private = is_private
    super(message, name, **details)
  end

  def args = @__args
  def private_call? = @__is_private || false
end

class FrozenError
  def initialize(message = nil, receiver: nil)
    @__receiver = receiver
    super(message)
  end

  def receiver = @__receiver
end
