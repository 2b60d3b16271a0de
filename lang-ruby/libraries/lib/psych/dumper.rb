module Psych
  # `content` is a scalar's text, a sequence's nodes, a mapping's keys and values in turn,
  # or the node that an alias is of.
  Node = Struct.new(:kind, :content, :tag, :style, :anchor)

  # Makes nodes from objects.
  class Dumper
    BASIC = [NilClass, TrueClass, FalseClass, Integer, Float, String, Array, Hash].freeze

    def initialize(options)
      @permitted = options[:permitted_classes]&.+(BASIC)
      @width = options[:line_width]
      @stringifies = options[:stringify_names]
      @seen = {}.compare_by_identity
      @anchors = 0
    end

    def node(object)
      raise DisallowedClass.new("dump", object.class.name) if @permitted && !@permitted.include?(object.class)
      return reference(@seen[object]) if @seen.key?(object)
      return coded(object) if object.respond_to?(:encode_with)

      case object
      when nil then scalar("")
      when true, false, Integer then scalar(object.to_s)
      when Float then scalar(object.finite? ? object.to_s : (object.nan? ? ".nan" : "#{"-" if object < 0}.inf"))
      when Symbol then object.empty? ? scalar("", "!ruby/symbol", :single) : scalar(":#{object}")
      when String then string(object)
      else container(object)
      end
    end

    private

    def scalar(text, tag = nil, style = :plain) = Node.new(:scalar, text, tag, style)

    def reference(target)
      target.anchor ||= @anchors += 1
      Node.new(:alias, target)
    end

    def string(text)
      is_binary = !text.ascii_only? && (text.encoding == Encoding::BINARY || !text.valid_encoding?)
      return scalar([text].pack("m0"), "!binary", :literal) if is_binary

      text = text.encode(Encoding::UTF_8)
      text == "<<" ? scalar(text, "!!str", :single) : scalar(text, nil, style(text))
    end

    def style(text)
      return :literal if text.match?(/\n(?!\Z)/)
      return :double if %w[y Y n N].include?(text) || text.match?(/\A[^[:word:]][^"]*\z/)

      String === Scalars.read(text) { true } && !text.match?(/\A0[0-7]*[89]/) ? :plain : :single
    end

    def container(object)
      case object
      when Array then collect(object, :sequence, nil) { object }
      when Hash then mapping(object, ("!ruby/hash:#{object.class}" unless object.instance_of?(Hash))) { keyed(object) }
      when Time then @seen[object] = scalar(object.strftime("%F %T.%9N #{object.utc? ? "Z" : "%:z"}"))
      when Regexp then scalar(object.inspect, "!ruby/regexp")
      when Module
        name = object.name or raise TypeError, "can't dump anonymous module: #{object}"
        scalar(name, "!ruby/#{object.class.name.downcase}", :single)
      else library_scalar(object) || record(object)
      end
    end

    def keyed(table) = @stringifies ? table.transform_keys { |key| Symbol === key ? key.to_s : key } : table

    def library_scalar(object)
      case object.class.name
      when "Date" then @seen[object] = scalar(object.gregorian.to_s)
      when "DateTime"
        scalar(object.strftime("%F %T.%9N #{object.offset.zero? ? "Z" : "%:z"}"), "!ruby/object:DateTime")
      when "BigDecimal" then scalar(object._dump, "!ruby/object:BigDecimal")
      end
    end

    def tag_of(object)
      Psych.dump_tags[object.class] || "!ruby/object#{":#{object.class.name}" unless object.instance_of?(Object)}"
    end

    def record(object)
      tag = tag_of(object)
      tag, fields =
        case object
        when Range then ["!ruby/range", { begin: object.begin, end: object.end, excl: object.exclude_end? }]
        when Rational then [tag, { denominator: object.denominator, numerator: object.numerator }.sort.reverse.to_h]
        when Complex then [tag, { real: object.real, image: object.imag }]
        when Set then [tag, { hash: object.to_h { |item| [item, true] } }]
        when Struct, Data
          [["!ruby/#{Data === object ? "data" : "struct"}", *object.class.name].join(":"), object.to_h]
        when ::Exception
          ["!ruby/exception:#{object.class}", { message: object.message, backtrace: object.backtrace }]
        else [tag, {}]
        end
      variables = object.instance_variables.to_h { |name| [name[1..], object.instance_variable_get(name)] }
      mapping(object, tag) { fields.transform_keys(&:to_s).merge(variables) }
    end

    def coded(object)
      coder = Coder.new(tag_of(object)).tap { |blank| object.encode_with(blank) }
      case coder.type
      when :scalar then scalar(coder.scalar, coder.tag)
      when :seq then collect(object, :sequence, coder.tag) { coder.seq }
      when :object then node(coder.object)
      else mapping(object, coder.tag) { coder.map }
      end
    end

    def mapping(object, tag) = collect(object, :mapping, tag) { yield.flatten(1) }

    def collect(object, kind, tag)
      made = @seen[object] = Node.new(kind, nil, tag)
      made.content = yield.map { |part| node(part) }
      made
    end
  end
  private_constant :Node, :Dumper
end
