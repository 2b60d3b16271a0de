module Kernel
  module_function

  def puts(*values)
    $stdout.respond_to?(:puts) ? $stdout.puts(*values) : IO.__write_lines($stdout, values.empty? ? [""] : values)
  end

  def putc(character) = $stdout.putc(character)
  def gets(...) = ARGF.gets(...)
  def readline(...) = ARGF.readline(...)
  def readlines(...) = ARGF.readlines(...)
  def open(...) = File.open(...)

  def print(*values)
    values.each { |value| $stdout.write("#{value}") }
    nil
  end

  def printf(*args)
    return if args.empty?

    (String === args[0] ? $stdout : args.shift).write(Kernel.format(*args))
    nil
  end

  def p(*values)
    values.each { |value| $stdout.write("#{value.inspect}\n") }
    values.size > 1 ? values : values[0]
  end

  def warn(*messages, uplevel: nil, category: nil)
    messages = messages.flatten
    return if $VERBOSE.nil? || messages.empty? || (category && !Warning[category])

    place = uplevel && Kernel.caller_locations(uplevel, 1)&.first
    prefix = uplevel ? "#{"#{place.path}:#{place.lineno}: " if place}warning: " : ""
    Warning.warn(prefix + messages.map { |message| "#{message.to_s.chomp}\n" }.join)
    nil
  end

  def __warn_here(message) = Kernel.warn(message, uplevel: 0)
end

module Warning
  def self.__categories
    $__warning_categories ||= { deprecated: false, experimental: true, performance: false, strict_unused_block: false }
  end

  def self.categories = __categories.keys
  def self.[](category) = __categories.fetch(category) { raise ArgumentError, "unknown category: #{category}" }

  def self.[]=(category, is_enabled)
    __categories[category] = is_enabled ? true : false unless self[category].nil?
  end

  def self.warn(message, category: nil) = ($stderr.write(message) && nil if category.nil? || self[category])
end
