module Psych
  VERSION = "5.3.1".freeze

  class Exception < ::RuntimeError; end
  class BadAlias < Exception; end

  class AliasesNotEnabled < BadAlias
    def initialize
      super("Alias parsing was not enabled. To enable it, pass `aliases: true` to `Psych::load` or `Psych::safe_load`.")
    end
  end

  class DisallowedClass < Exception
    def initialize(action, name) = super("Tried to #{action} unspecified class: #{name}")
  end

  class SyntaxError < Exception
    attr_reader :file, :line, :column, :problem

    def initialize(file, line, column, problem)
      @file, @line, @column, @problem = file, line, column, problem
      super("(#{file || "<unknown>"}): #{problem} at line #{line} column #{column}")
    end
  end

  # What an object's `encode_with` fills, and its `init_with` reads.
  class Coder
    attr_accessor :tag, :style, :implicit
    attr_reader :type, :seq, :object

    def initialize(tag, map = {})
      @tag = tag
      @type = :map
      @map = map
      @seq = []
    end

    %i[scalar seq map object].each do |type|
      define_method(:"#{type}=") do |content|
        @type = type
        instance_variable_set(:"@#{type}", content)
      end

      define_method(:"represent_#{type}") do |tag, content|
        @tag = tag
        public_send(:"#{type}=", content)
      end
    end

    def scalar = @scalar

    def map(tag = @tag, style = @style)
      @tag = tag
      @style = style
      yield self if block_given?
      @map
    end

    def [](key) = map[key]

    def []=(key, value)
      map[key] = value
    end
    alias add []=
  end

  class << self
    attr_writer :load_tags, :dump_tags

    def load_tags = @load_tags ||= {}
    def dump_tags = @dump_tags ||= {}

    def add_tag(tag, kind)
      load_tags[tag] = kind.name
      dump_tags[kind] = tag
    end

    def load(source, permitted_classes: [Symbol], **) = safe_load(source, permitted_classes:, **)

    def safe_load(source, permitted_classes: [], aliases: false, fallback: nil, **)
      documents(source, permitted_classes:, aliases:, **).fetch(0, fallback)
    end

    def unsafe_load(source, fallback: false, **) = documents(source, **).fetch(0, fallback)

    def load_stream(source, fallback: [], **, &block)
      all = documents(source, **)
      return fallback if all.empty?

      block ? all.each(&block) : all
    end

    %i[load safe_load unsafe_load].each do |name|
      define_method(:"#{name}_file") do |path, **options|
        public_send(name, File.read(path, encoding: "bom|utf-8"), filename: path, **options)
      end
    end

    def dump(object, io = nil, options = {})
      io, options = nil, io if Hash === io
      text = Emitter.new(options).document(Dumper.new(options).node(object))
      io ? io.tap { io.write(text) } : text
    end

    def safe_dump(object, io = nil, options = {})
      io, options = nil, io if Hash === io
      dump(object, io, { permitted_classes: [], **options })
    end

    def dump_stream(*objects) = objects.map { |object| dump(object) }.join

    private

    def documents(source, filename: nil, **)
      text = source.respond_to?(:read) ? source.read : Kernel.__to_str(source)
      text = text.encoding == Encoding::BINARY ? text.dup.force_encoding(Encoding::UTF_8) : text.encode(Encoding::UTF_8)
      raise SyntaxError.new(filename, 1, 1, "invalid leading UTF-8 octet") unless text.valid_encoding?

      events = __events(text)
      kind, problem, line, column = events.last
      kind == :error ? raise(SyntaxError.new(filename, line, column, problem)) : Loader.new(events, **).documents
    end
  end
end

require "psych/scalars"
require "psych/loader"
require "psych/dumper"
require "psych/emitter"

class Object
  def self.yaml_tag(tag) = Psych.add_tag(tag, self)
  def to_yaml(options = {}) = Psych.dump(self, options)
end
