# Making a converter: its encodings, its options and its path.
class Encoding::Converter
  INVALID_MASK = 0xf
  INVALID_REPLACE = 0x2
  UNDEF_MASK = 0xf0
  UNDEF_REPLACE = 0x20
  UNDEF_HEX_CHARREF = 0x30
  UNIVERSAL_NEWLINE_DECORATOR = 0x100
  CRLF_NEWLINE_DECORATOR = 0x1000
  CR_NEWLINE_DECORATOR = 0x2000
  LF_NEWLINE_DECORATOR = 0x4000
  XML_TEXT_DECORATOR = 0x8000
  XML_ATTR_CONTENT_DECORATOR = 0x10000
  PARTIAL_INPUT = 0x20000
  AFTER_OUTPUT = 0x40000
  XML_ATTR_QUOTE_DECORATOR = 0x100000
  NEWLINES_ = {
    universal: UNIVERSAL_NEWLINE_DECORATOR, crlf: CRLF_NEWLINE_DECORATOR, cr: CR_NEWLINE_DECORATOR,
    lf: LF_NEWLINE_DECORATOR
  }.freeze

  def self.search_convpath(...) = new(...).convpath

  def self.asciicompat_encoding(name)
    encoding = Encoding.__lookup(name)
    return if encoding.nil? || encoding.ascii_compatible?
    return Encoding::UTF_8 if encoding.name.start_with?("UTF-16", "UTF-32")

    Encoding::Stateless_ISO_2022_JP if encoding == Encoding::ISO_2022_JP
  end

  def self.__flags(options)
    __policy(options[:invalid], INVALID_REPLACE, "invalid byte sequence") |
      __policy(options[:undef], UNDEF_REPLACE, "undefined character") | __xml_flags(options[:xml]) |
      __newline_flags(options)
  end

  def self.__policy(choice, flag, problem)
    raise ArgumentError, "unknown value for #{problem}" unless choice.nil? || choice == :replace

    choice ? flag : 0
  end

  def self.__xml_flags(style)
    case style
    when nil then 0
    when :text then XML_TEXT_DECORATOR | UNDEF_HEX_CHARREF
    when :attr then XML_ATTR_CONTENT_DECORATOR | XML_ATTR_QUOTE_DECORATOR | UNDEF_HEX_CHARREF
    else raise ArgumentError, "unexpected value for xml option#{": #{style}" if Symbol === style}"
    end
  end

  def self.__newline_flags(options)
    style = options[:newline]
    return NEWLINES_.sum { |name, flag| options[:"#{name}_newline"] ? flag : 0 } if style.nil?

    NEWLINES_[style] or raise ArgumentError, "unexpected value for newline option#{": #{style}" if Symbol === style}"
  end

  def initialize(source, destination = nil, flags = nil, **options)
    return __follow(source) if Array === source && destination.nil?

    options = flags if Hash === flags
    __connect(*[source, destination].map { |name| Encoding === name ? name : Kernel.__to_str(name) })
    __configure(options)
    @__flags = flags if Integer === flags
  end

  def __follow(path)
    steps, decorators = path.partition { |step| Array === step }
    __connect(steps.first[0], steps.last[1])
    __configure(decorators.to_h { |name| [name.to_sym, true] })
  end

  def __connect(source, destination)
    @__source, @__destination = [source, destination].map { |name| Encoding.__lookup(name) }
    return if source == "" && destination == ""
    return if @__source&.__convertible? && @__destination&.__convertible? && @__source != @__destination

    raise Encoding::ConverterNotFoundError, "code converter not found (#{source} to #{destination})"
  end

  # Makes it a converter that only repairs and decorates.
  def __within(encoding)
    @__source = @__destination = encoding
  end

  def __configure(options)
    @__flags = Encoding::Converter.__flags(options)
    @__fallback = options[:fallback]
    self.replacement = options[:replace] unless options[:replace].nil?
    @__input = "".b
    @__output = "".b
    @__status = [:source_buffer_empty, nil, nil, nil, nil]
    self
  end

  def source_encoding = @__source
  def destination_encoding = @__destination
  def inspect = "#<Encoding::Converter: #{@__source} to #{@__destination}>"
  def __settings = [convpath, replacement, @__flags]
  def ==(other) = Encoding::Converter === other && __settings == other.__settings

  def convpath
    stops = @__source ? [@__source, Encoding::UTF_8, @__destination].uniq : []
    path = stops.each_cons(2).to_a
    newlines = NEWLINES_.filter_map { |name, flag| "#{name}_newline" if @__flags.anybits?(flag) }
    path.insert(@__destination.nil? || @__destination.ascii_compatible? ? -1 : -2, *newlines)
  end

  def replacement
    (@__replacement || (@__destination&.__unicode? ? "\ufffd" : "?".encode(Encoding::US_ASCII))).dup
  end

  def replacement=(text)
    text = Kernel.__to_str(text)
    raise ArgumentError, "replacement string is broken: #{text.dump} as #{text.encoding}" unless text.valid_encoding?

    @__replacement = @__destination&.ascii_compatible? ? text.encode(@__destination) : text.dup
  end
end
