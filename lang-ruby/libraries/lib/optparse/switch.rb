class OptionParser
  DecimalInteger = /\A[-+]?\d+(?:_\d+)*\z/
  OctalInteger = /\A[-+]?[0-7]+(?:_[0-7]+)*\z/
  DecimalNumeric = /\A[-+]?\d+(?:_\d+)*(?:\.\d+)?(?:e[-+]?\d+)?\z/i

  # One option: its spellings, the argument that it takes, and its help.
  class Switch
    truths = %w[yes true +].to_h { |word| [word, true] }.merge(%w[no false nil -].to_h { |word| [word, false] })
    truth = ->(text) { truths.fetch(text) }

    # Each makes a value from an argument, or raises ArgumentError or KeyError.
    TYPES = {
      Object => :itself.to_proc, NilClass => :itself.to_proc, TrueClass => truth, FalseClass => truth,
      String => ->(text) { text.empty? ? raise(ArgumentError) : text },
      Integer => ->(text) { Integer(text) }, Float => ->(text) { Float(text) },
      Numeric => ->(text) { text.include?("/") ? Rational(text) : Integer(text, exception: false) || Float(text) },
      Array => ->(text) { text.split(",").map { |item| item unless item.empty? } },
      Regexp => ->(text) { Regexp.new(*(%r{\A/(.*)/([imx]*)\z}.match(text)&.captures || text)) },
      DecimalInteger => ->(text) { Integer(text, 10) }, OctalInteger => ->(text) { Integer(text, 8) },
      DecimalNumeric => ->(text) { Integer(text, 10, exception: false) || Float(text) }
    }.dup

    def self.register(types, kind, pattern, converter)
      types[kind] = lambda do |text|
        parts = matched(pattern || /.*/m, text)
        converter ? converter.call(*parts) : text
      end
    end

    def self.matched(pattern, text)
      found = pattern.match(text)
      found && found[0] == text ? found.to_a : raise(ArgumentError)
    end

    attr_reader :letters, :names, :style, :desc, :arg, :short, :long, :block

    def initialize(spec, types, handler)
      @letters = []
      @names = {}
      @short, @long, @desc = [], [], []
      @style = :none
      @block = handler
      spec.each { |part| String === part ? spelling(part) : conversion(part, TYPES.merge(types)) }
    end

    def run(word, attached, argv, is_on, into)
      text = attached || next_argument(word, argv)
      value = @style == :none ? is_on : text && converted(text, attached ? [word] : [word, text])
      value = @block.arity == 0 && @block.lambda? ? @block.call : @block.call(value) if @block
      name = @names.keys.first&.delete_prefix(@names.values.first ? "" : "no-") || @letters.first
      into[name.to_sym] = value if into
    end

    def summary(width, indent)
      left = "#{"    " if @short.empty?}#{(@short + @long).join(", ")}#{@arg}"
      below = @desc.map { |line| "#{" " * width} #{line}" }
      fits_beside = !@desc.empty? && left.size <= width
      lines = fits_beside ? ["#{left.ljust(width)} #{@desc.first}", *below.drop(1)] : [left, *below]
      lines.map { |line| indent + line }
    end

    private

    def spelling(part)
      case part
      when /\A--(\[no-\])?([^\[\s=]+)(.*)\z/m then long_name($1, $2, $3)
      when /\A-([^-])(.*)\z/m
        @letters << $1
        @short << "-#{$1}"
        argument($2)
      when /\A=/ then argument(part)
      else @desc << part
      end
    end

    def long_name(negation, name, rest)
      @long << "--#{negation}#{name}"
      @names[name.tr("_", "-")] = !name.start_with?("no-")
      @names["no-#{name.tr("_", "-")}"] = false if negation
      argument(rest)
    end

    def argument(text)
      return if text.empty?

      @arg = text
      @style = text.match?(/\A=?\[/) ? :attached : (text.match?(/\A\s+\[/) ? :optional : :required)
    end

    def conversion(part, types)
      case part
      when *types.keys.map { |kind| ->(other) { kind.equal?(other) } } then @convert = types[part]
      when Proc, Method then @block = part
      when Array then conversion(part.to_h { |choice| Array === choice ? choice : [choice, choice] }, types)
      when Hash then @convert = ->(text) { choose(part, text) }
      when Regexp then @convert = ->(text) { Switch.matched(part, text).then { |parts| parts.size > 1 ? parts : text } }
      when :REQUIRED, :OPTIONAL, :NONE then @style = part.downcase
      else raise ArgumentError, "unsupported argument type: #{part}"
      end
    end

    def choose(choices, text)
      found = choices.select { |name, _| name.to_s == text }
      found = choices.select { |name, _| name.to_s.start_with?(text) } if found.empty?
      found.values.uniq.size > 1 ? throw(:ambiguous) : found.values.fetch(0) { raise ArgumentError }
    end

    def next_argument(word, argv)
      return argv.shift || raise(MissingArgument, word) if @style == :required

      argv.shift if @style == :optional && !argv.first&.match?(/\A-./)
    end

    def converted(text, words)
      catch(:ambiguous) { return @convert ? @convert.call(text) : text }
      raise AmbiguousArgument.new(*words)
    rescue ArgumentError, KeyError, RegexpError
      raise InvalidArgument.new(*words)
    end
  end
end
