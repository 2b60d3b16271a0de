module Kernel
  module_function

  def puts(*values)
    return $stdout.puts(*values) if $stdout.respond_to?(:puts) && !$stdout.equal?(self)

    IO::Writable.__write_lines($stdout, values.empty? ? [""] : values)
  end

  def putc(character) = $stdout.putc(character)
  def gets(...) = ARGF.gets(...)
  def readline(...) = ARGF.readline(...)
  def readlines(...) = ARGF.readlines(...)
  def select(...) = IO.select(...)

  def open(path, *args, **options, &block)
    return File.open(path, *args, **options, &block) unless path.respond_to?(:to_open)

    opened = path.to_open(*args, **options)
    block ? yield(opened) : opened
  end

  def print(*values)
    return IO::Writable.instance_method(:print).bind_call($stdout, *values) if values.empty? || $, || $\

    values.each { |value| $stdout.write("#{value}") }
    nil
  end

  def printf(*args)
    (String === args[0] ? $stdout : args.shift).write(Kernel.format(*args)) unless args.empty?
    nil
  end

  def __format_leftovers
    Kernel.raise ArgumentError, "too many arguments for format string" if $DEBUG
    Kernel.__warn_verbosely("too many arguments for format string")
  end

  def p(*values)
    values.each { |value| $stdout.write("#{Kernel.__inspect(value)}\n") }
    $stdout.flush if File === $stdout
    values.size > 1 ? values : values[0]
  end

  # Shows the result of what was typed at a prompt.
  def __echo(value)
    $stdout.write("=> #{Kernel.__inspect(value)}\n")
    value
  end

  def pp(*values)
    Kernel.require "pp"
    values.each { |value| PP.pp(value) }
    values.size > 1 ? values : values[0]
  end

  def warn(*messages, uplevel: nil, category: nil)
    category &&= Kernel.__convert(category, Symbol, :to_sym)
    Kernel.raise ArgumentError, "negative level for uplevel option" if uplevel && Kernel.__to_int(uplevel) < 0
    return if $VERBOSE.nil? || (category && !Warning[category])

    text = messages.flatten.map { |message| "#{"#{message}".delete_suffix("\n")}\n" }.join
    return if text.empty?

    place = uplevel && Kernel.caller_locations(uplevel, 1)&.first
    text = "#{"#{place.path}:#{place.lineno}: " if place}warning: #{text}" if uplevel
    Warning.equal?(self) ? $stderr.write(text) : Warning.__report(text, category)
    nil
  end

  def __warn_here(message) = Kernel.warn(message, uplevel: 0)
  def __warn_verbosely(message) = (Kernel.warn(message, uplevel: 0) if $VERBOSE)
  def __warn_deprecated(message) = Kernel.warn(message, uplevel: 0, category: :deprecated)
end

module Warning
  def self.__categories
    $__warning_categories ||= { deprecated: false, experimental: true, performance: false, strict_unused_block: false }
  end

  def self.categories = __categories.keys

  def self.[](category)
    raise TypeError, "wrong argument type #{Kernel.__describe(category)} (expected Symbol)" unless Symbol === category

    __categories.fetch(category) { raise ArgumentError, "unknown category: #{category}" }
  end

  def self.[]=(category, is_enabled)
    __categories[category] = is_enabled ? true : false unless self[category].nil?
  end

  def self.__report(text, category) = method(:warn).arity == 1 ? warn(text) : warn(text, category:)

  def warn(message, category: nil)
    raise TypeError, "wrong argument type #{Kernel.__describe(message)} (expected String)" unless String === message
    unless message.encoding.ascii_compatible?
      raise Encoding::CompatibilityError, "ASCII incompatible encoding: #{message.encoding}"
    end

    $stderr.write(message) if category.nil? || Warning[category]
    nil
  end
end
