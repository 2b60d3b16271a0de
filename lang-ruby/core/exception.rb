class Exception
  def self.exception(...) = new(...)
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

  def set_backtrace(lines)
    lines = [lines] if String === lines
    raise TypeError, "backtrace must be an Array of String" unless lines.nil? || Array === lines

    __set_backtrace(lines&.map(&:to_s))
  end

  def detailed_message(**)
    first, newline, rest = message.partition("\n")
    return instance_of?(RuntimeError) ? "unhandled exception" : self.class.to_s if message.empty?

    "#{first} (#{self.class})#{newline}#{rest}"
  end

  def full_message(**)
    place, *callers = backtrace
    return "#{$0}: #{detailed_message}" unless place

    "#{place}: #{detailed_message}\n#{callers.map { |line| "\tfrom #{line}\n" }.join}#{cause&.full_message}"
  end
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
    missing = %w[
      English bigdecimal cgi csv date digest erb etc fileutils io json logger open3 openssl optparse pathname psych
      securerandom shellwords socket tempfile time timeout tmpdir uri weakref yaml zlib
    ]
    " (dlr does not have this part of the standard library)" if missing.include?(path[%r{\A[^/]*}])
  end

  def self.__for(path)
    new("cannot load such file -- #{path}#{__note(path)}").tap { |error| error.instance_variable_set(:@__path, path) }
  end

  def path = @__path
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
  def initialize(tag, value)
    @__tag = tag
    @__value = value
    super("uncaught throw #{tag.inspect}")
  end

  def tag = @__tag
  def value = @__value
end

class KeyError
  def initialize(message = nil, receiver: nil, key: nil)
    @__receiver = receiver
    @__key = key
    super(message)
  end

  def receiver = @__receiver
  def key = @__key
end

class StopIteration
  def result = @__result
end

class LocalJumpError
  def reason = @__reason || :noreason
  def exit_value = @__exit_value
end

class NameError
  def initialize(message = nil, name = nil, receiver: nil)
    @__name = name
    @__receiver = receiver
    super(message)
  end

  def name = @__name
  def receiver = @__receiver
end

class NoMethodError
  def initialize(message = nil, name = nil, args = [], receiver: nil)
    @__args = args
    super(message, name, receiver:)
  end

  def args = @__args
end

class FrozenError
  def initialize(message = nil, receiver: nil)
    @__receiver = receiver
    super(message)
  end

  def receiver = @__receiver
end
