module Psych
  # Makes objects from the parser's events. Without `permitted_classes`, it makes any that the text names.
  class Loader
    STANDARD = "tag:yaml.org,2002:".freeze

    def initialize(events, permitted_classes: nil, permitted_symbols: [], aliases: true,
                   symbolize_names: false, freeze: false, **)
      @events = events
      @permitted = permitted_classes&.map(&:to_s)
      @symbols = permitted_symbols.map(&:to_sym)
      @has_aliases = aliases
      @symbolizes = symbolize_names
      @freezes = freeze
      @anchors = {}
    end

    def documents = [].tap { |all| all << node until @events.empty? }

    private

    def node
      kind, anchor, tag, text, is_plain = @events.shift
      return @has_aliases ? @anchors[anchor] : raise(AliasesNotEnabled) if kind == :alias

      tag = tag&.sub(STANDARD, "!!")
      value = if tag && Psych.load_tags.key?(tag) then registered(kind, anchor, tag, text)
              elsif kind == :scalar then tag ? tagged_scalar(tag, text) : (is_plain ? plain(text) : text)
              elsif kind == :sequence then sequence(@anchors[anchor] = [])
              else mapping(anchor, tag)
              end
      @anchors[anchor] = @freezes ? value.freeze : value
    end

    # An object of the class that a script has given `tag` to.
    def registered(kind, anchor, tag, text)
      owner = constant(Psych.load_tags[tag].to_s)
      return object(anchor, owner, tag) if kind == :mapping

      made = @anchors[anchor] = owner.allocate
      coder = Coder.new(tag)
      kind == :scalar ? coder.scalar = text : coder.seq = sequence([])
      made.init_with(coder) if made.respond_to?(:init_with)
      made
    end

    def more? = @events.first[0] != :end || !@events.shift

    def permit(name) = @permitted.nil? || @permitted.include?(name) || raise(DisallowedClass.new("load", name))
    def constant(name) = permit(name) && Object.const_get(name)

    def plain(text)
      value = Scalars.read(text) { |name| permit(name) }
      is_refused = Symbol === value && !@symbols.empty? && !@symbols.include?(value)
      is_refused ? raise(DisallowedClass.new("load", "Symbol")) : value
    end

    def tagged_scalar(tag, text)
      case tag
      when "!!str", "!", "!str", "!ruby/string" then text
      when "!!binary", "!binary" then text.unpack1("m")
      when "!!float" then Float(plain(text))
      when "!ruby/symbol", "!ruby/sym" then permit("Symbol") && text.to_sym
      when "!ruby/class", "!ruby/module" then constant(text)
      when "!ruby/regexp" then constant("Regexp").new(*%r{\A/(.*)/([mix]*)n?\z}m.match(text).captures)
      when "!ruby/range"
        first, dots, last = text.split(/(\.{2,3})/, 2)
        constant("Range").new(plain(first), plain(last), dots == "...")
      when "!ruby/object:BigDecimal" then require("bigdecimal").then { constant("BigDecimal")._load(text) }
      when "!ruby/object:DateTime" then require("date").then { constant("DateTime").parse(text) }
      else plain(text)
      end
    end

    def sequence(list)
      list << node while more?
      list
    end

    def pairs(table, symbolizes)
      while more?
        is_merge = (@events.first in [:scalar, _, nil, "<<", true])
        key = node
        value = node
        next table.merge!(*[value].flatten.reverse) if is_merge && [value].flatten.all?(Hash)

        key = key.to_sym if symbolizes && String === key
        table[key] = value
      end
      table
    end

    def mapping(anchor, tag)
      kind, name = %r{\A!ruby/([-\w]+)(?::(.+))?\z}.match(tag.to_s)&.captures
      case kind
      when nil then pairs(@anchors[anchor] = {}, @symbolizes)
      when "hash" then pairs(@anchors[anchor] = constant(name).allocate, @symbolizes)
      when "range" then constant("Range").new(*pairs({}, false).values_at("begin", "end", "excl"))
      when "set" then constant("Set").new(pairs({}, false).keys)
      when "data" then constant(name).new(**pairs({}, true))
      else object(anchor, constant(name || "Object"), tag)
      end
    end

    def object(anchor, kind, tag)
      return Kernel.public_send(kind.name, *pairs({}, false).values) if [Rational, Complex].include?(kind)
      return Set.new(pairs({}, false).fetch("hash").keys) if kind == Set

      object = @anchors[anchor] = kind.allocate
      fields = pairs({}, false)
      return object.tap { object.init_with(Coder.new(tag, fields)) } if object.respond_to?(:init_with)

      if ::Exception === object
        object.__with_message(fields.delete("message")).set_backtrace(fields.delete("backtrace"))
      end
      fields.each do |name, value|
        is_member = Struct === object && object.members.include?(name.to_sym)
        is_member ? object[name] = value : object.instance_variable_set("@#{name}", value)
      end
      object
    end
  end
  private_constant :Loader
end
