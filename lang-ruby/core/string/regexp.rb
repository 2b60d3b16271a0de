class Regexp
  IGNORECASE = 1
  EXTENDED = 2
  MULTILINE = 4
  FIXEDENCODING = 16
  NOENCODING = 32
  LETTERS_ = { "m" => MULTILINE, "i" => IGNORECASE, "x" => EXTENDED }.freeze

  def self.new(source, *options, timeout: nil)
    if Regexp === source
      Kernel.__warn_here("flags ignored") unless options.compact.empty?
      made = __compile(source.source, source.options)
    else
      made = __compile(Kernel.__to_str(source), __options(options[0]))
    end
    made.__finish(timeout) { made.__send__(:initialize, source, *options) }
  end

  def self.compile(...) = new(...)

  def self.__options(options)
    case options
    when Integer then options
    when String then __parse_options(options)
    when nil, false then 0
    else
      Kernel.__warn_verbosely("expected true or false as ignorecase: #{options.inspect}") unless options == true
      IGNORECASE
    end
  end

  def self.__parse_options(letters)
    letters.chars.uniq.sum { |letter| LETTERS_[letter] or raise ArgumentError, "unknown regexp option: #{letters}" }
  end

  def self.try_convert(value) = Kernel.__try_convert(value, Regexp, :to_regexp)
  def self.last_match(*) = nil
  def self.timeout = $__regexp_timeout

  def self.timeout=(seconds)
    __limit_all($__regexp_timeout = __checked_timeout(seconds))
  end

  def self.__checked_timeout(seconds)
    return if seconds.nil?

    Kernel.__to_float(seconds) > 0 ? seconds.to_f : raise(ArgumentError, "invalid timeout: #{seconds}")
  end

  # The engine backtracks without a memo, so only a pattern without repetition is sure to take linear time.
  def self.linear_time?(source, *options, timeout: nil)
    !new(source, *options, timeout:).source.b.match?(/[*+{]|\\[1-9kg]/)
  end

  def self.union(*patterns)
    patterns = Kernel.__try_ary(patterns[0]) || patterns if patterns.size == 1
    return /(?!)/ if patterns.empty?

    parts = patterns.map { |pattern| try_convert(pattern) || escape(pattern) }
    return Regexp === parts[0] ? parts[0] : new(parts[0]) if parts.size == 1

    fixed = __common_encoding(parts)
    source = parts.map { |part| part.to_s.b }.join("|".encode(fixed || Encoding::US_ASCII).b)
    fixed ? new(source.force_encoding(fixed), FIXEDENCODING) : new(source)
  end

  def self.__common_encoding(parts)
    encodings = parts.map(&:encoding).uniq
    fixed = encodings - [Encoding::US_ASCII]
    raise ArgumentError, "incompatible encodings: #{fixed[0]} and #{fixed[1]}" if fixed.size > 1
    if encodings.size > 1 && !fixed[0].ascii_compatible?
      raise ArgumentError, "incompatible encodings: #{fixed[0]} and US-ASCII"
    end

    fixed[0]
  end

  # A Regexp is compiled before it is made, so this has nothing left to do.
  def initialize(*)
    __check_frozen
    raise TypeError, "already initialized regexp" unless @__is_new
  end

  def __finish(timeout)
    __limit(@__timeout = Regexp.__checked_timeout(timeout))
    @__is_new = true
    yield
    @__is_new = false unless frozen?
    self
  end

  def timeout = @__timeout
  def casefold? = options.anybits?(IGNORECASE)
  def fixed_encoding? = options.anybits?(FIXEDENCODING)
  def ~ = (self =~ $_ if String === $_)
  def ==(other) = Regexp === other && source == other.source && options & ~NOENCODING == other.options & ~NOENCODING
  alias eql? ==
  def hash = [source, options & 7].hash
  def inspect = "/#{__escaped(source)}/#{__letters(options)}#{"n" if options.anybits?(NOENCODING)}"

  def to_s
    body, bits = __unwrapped || [source, options]
    ending = "\n" if bits.anybits?(EXTENDED) && body.b.match?(/#[^\n]*\z/)
    "(?#{__letters(bits)}#{"-" unless bits.allbits?(7)}#{__letters(~bits)}:#{__escaped(body)}#{ending})"
      .force_encoding(encoding)
  end

  # The inside and options of a pattern that is one group of options.
  def __unwrapped
    return unless source.start_with?("(?")

    on, off, body = /\A\(\?([mix]*)(?:-([mix]*))?:(.*)\)\z/m.match(source)&.captures
    return unless body

    bits = (options | Regexp.__parse_options(on)) & ~Regexp.__parse_options(off.to_s)
    [body, bits] if Regexp.__compile(body, bits)
  rescue RegexpError
    nil
  end

  def __letters(bits) = LETTERS_.filter_map { |letter, bit| letter if bits.anybits?(bit) }.join

  def __escaped(text)
    text.gsub(%r{\\.|[/\0-\x08\x0e-\x1f\x7f]}m) do |part|
      next part if part.size > 1

      part == "/" ? "\\/" : format("\\x%02X", part.ord)
    end
  end
end
