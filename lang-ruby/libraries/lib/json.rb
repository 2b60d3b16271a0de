module JSON
  VERSION = "2.18.0".freeze
  NaN = Float::NAN
  Infinity = Float::INFINITY
  MinusInfinity = -Infinity

  class JSONError < StandardError; end

  class ParserError < JSONError
    attr_reader :line, :column

    def initialize(message = nil, line = nil, column = nil)
      super(line ? "#{message} at line #{line} column #{column}" : message)
      @line = line
      @column = column
    end
  end

  class NestingError < ParserError; end

  class GeneratorError < JSONError
    attr_reader :invalid_object

    def initialize(message = nil, invalid_object = nil)
      super(message)
      @invalid_object = invalid_object
    end
  end

  # Text that is JSON already.
  Fragment = Struct.new(:json) do
    def to_json(*) = json
  end

  PRETTY = { indent: "  ", space: " ", object_nl: "\n", array_nl: "\n" }.freeze
  NO_OPTIONS = {}.freeze
  private_constant :PRETTY, :NO_OPTIONS

  class << self
    attr_writer :create_id

    def const_missing(name) = name == :PRETTY_STATE_PROTOTYPE ? State.new(PRETTY) : super
    def create_id = @create_id || "json_class"
    def [](object, options = nil) = object.respond_to?(:to_str) ? parse(object, options) : generate(object, options)

    def __fail_parsing(source, kind, at, start)
      raise NestingError, "nesting of #{__depth_at(source, at)} is too deep" if kind == :TooDeep

      at = start if %i[InvalidNumber ControlCharacter].include?(kind)
      before = source.byteslice(0, at).b
      problem = __describe_flaw(kind, source.byteslice(at, 32).scrub[/\A\S*/])
      raise ParserError.new(problem, before.count("\n") + 1, at - (before.rindex("\n") || -1))
    end

    private

    def __depth_at(source, at)
      skeleton = source.byteslice(0, at + 1).b.gsub(/"(?:\\.|[^"\\])*"/, "")
      skeleton.count("[{") - skeleton.count("]}")
    end

    def __describe_flaw(kind, token)
      shown = token.empty? ? "EOF" : "'#{token}'"
      case kind
      when :ExpectedFirstKey then "expected object key, got #{shown}"
      when :ExpectedKey, :TrailingObjectComma then "expected object key, got: #{shown}"
      when :ExpectedColon then "expected ':' after object key"
      when :ExpectedArrayComma then "expected ',' or ']' after array value"
      when :ExpectedObjectComma then "expected ',' or '}' after object value, got: #{shown}"
      when :ExtraData then "unexpected token at end of stream #{shown}"
      when :InvalidNumber then "invalid number: #{shown}"
      when :UnterminatedString then "unexpected end of input, expected closing \""
      when :UnterminatedComment then "unterminated comment, expected closing '*/'"
      when :ControlCharacter then "invalid ASCII control character in string: #{shown}"
      when :InvalidEscape, :InvalidUnicodeEscape, :LoneSurrogate
        "incomplete unicode character escape sequence at #{shown}"
      else __describe_value(token)
      end
    end

    def __describe_value(token)
      return "unexpected end of input" if token.empty?

      token.match?(/\A(?:[ntfNI]|-I)/) ? "unexpected token '#{token}'" : "unexpected character: '#{token}'"
    end

    def __decimal_maker(kind)
      return if kind.nil? || kind == Float

      kind.respond_to?(:new) ? kind.method(:new) : Kernel.method(kind.name)
    end

    def __rebuild_list(items, options)
      items.each_with_object((options[:array_class] || Array).new) { |item, list| list << __rebuild(item, options) }
    end

    # Applies the options that the parser leaves alone, from the innermost values outward.
    def __rebuild(value, options)
      value = __rebuild_list(value, options) if Array === value
      value = __rebuild_object(value, options) if Hash === value
      value = options[:on_load].call(value) if options[:on_load]
      options[:freeze] ? value.freeze : value
    end

    def __rebuild_object(table, options)
      object = (options[:object_class] || Hash).new
      table.each { |key, item| object[__rebuild(key, options)] = __rebuild(item, options) }
      kind = Object.const_get(table[create_id]) if options[:create_additions] && table[create_id]
      kind.respond_to?(:json_create) ? kind.json_create(object) : object
    end
  end

  module_function

  def parse(source, options = nil)
    source = Kernel.__to_str(source)
    return JSON.__parse(source, NO_OPTIONS, 100, nil) if options.nil? && source.encoding == Encoding::UTF_8

    options ||= NO_OPTIONS
    source = source.encode(Encoding::UTF_8) unless [Encoding::UTF_8, Encoding::BINARY].include?(source.encoding)
    decimals = JSON.__send__(:__decimal_maker, options[:decimal_class])
    value = JSON.__parse(source, options, options.fetch(:max_nesting, 100) || 0, decimals)
    is_final = options.values_at(:object_class, :array_class, :freeze, :on_load, :create_additions).none?
    is_final ? value : JSON.__send__(:__rebuild, value, options)
  end

  def parse!(source, options = nil) = JSON.parse(source, { max_nesting: false, allow_nan: true, **options.to_h })
  def load_file(path, options = nil) = JSON.parse(File.read(path, encoding: Encoding::UTF_8), options)
  def load_file!(path, options = nil) = JSON.parse!(File.read(path, encoding: Encoding::UTF_8), options)

  # Unlike CRuby's, it makes no objects of classes that the text names, unless `create_additions` says so.
  def load(source, visitor = nil, options = nil)
    visitor, options = nil, visitor if Hash === visitor
    source = source.read if !source.respond_to?(:to_str) && source.respond_to?(:read)
    return if source.nil? || source.empty?

    JSON.parse!(source, { on_load: visitor && ->(value) { visitor.call(value).then { value } }, **options.to_h })
  end

  def unsafe_load(source, visitor = nil, options = nil)
    JSON.load(source, visitor, { create_additions: true, **options.to_h })
  end

  def generate(object, options = nil) = State.from_state(options).generate(object)

  def fast_generate(object, options = nil) = JSON.generate(object, { max_nesting: false, **options.to_h })

  def pretty_generate(object, options = nil)
    State === options ? options.generate(object) : JSON.generate(object, options ? PRETTY.merge(options.to_h) : PRETTY)
  end

  def dump(object, *rest)
    return State.new.__unbounded.generate(object) if rest.empty?

    options = { max_nesting: rest.grep(Integer).first || false, allow_nan: true, **rest.grep(Hash).first.to_h }
    text = JSON.generate(object, options)
    rest.find { |io| io.respond_to?(:write) }&.tap { |io| io.write(text) } || text
  rescue NestingError
    Kernel.raise ArgumentError, "exceed depth limit"
  end

  module GeneratorMethods
    def to_json(state = nil, *) = JSON.__generate(self, State.from_state(state), true)
  end
end

require "json/state"

[Hash, Array, String, Integer, Float, NilClass, TrueClass, FalseClass].each do |kind|
  kind.include(JSON::GeneratorMethods)
end

class Object
  def to_json(state = nil, *) = to_s.to_json(state)
end

module Kernel
  private

  def JSON(object, options = nil) = JSON[object, options]
end
