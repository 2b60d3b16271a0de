class Encoding
  UTF_8 = Encoding.__new(0, 0x10ffff, %w[UTF-8 LOCALE EXTERNAL FILESYSTEM])
  BINARY = Encoding.__new(1, 127, %w[ASCII-8BIT BINARY])
  US_ASCII = Encoding.__new(2, 127, %w[US-ASCII ASCII])
  ISO_8859_1 = Encoding.__new(3, 255, %w[ISO-8859-1 ISO8859-1])
  ASCII_8BIT = BINARY
  ASCII = US_ASCII
  ALL = [UTF_8, BINARY, US_ASCII, ISO_8859_1].freeze

  def self.list = ALL.dup
  def self.default_external = UTF_8
  def self.default_internal = nil

  def self.default_external=(encoding)
    raise NotImplementedError, "dlr's default external encoding is always UTF-8" unless find(encoding) == UTF_8
  end

  def self.default_internal=(encoding)
    raise NotImplementedError, "dlr does not transcode what it reads" unless encoding.nil? || find(encoding) == UTF_8
  end

  def self.find(name)
    return name if Encoding === name

    ALL.find { |encoding| encoding.names.include?(Kernel.__to_str(name).upcase) } or
      raise ArgumentError, "unknown encoding name - #{name}"
  end

  def self.compatible?(first, second)
    (first + second).encoding
  rescue Encoding::CompatibilityError
    nil
  end

  def initialize(number, last_character, names)
    @__number = number
    @__last_character = last_character
    @__names = names
  end

  def __number = @__number
  def __last_character = @__last_character
  def names = @__names
  def name = @__names[0]
  alias to_s name
  def inspect = "#<Encoding:#{equal?(BINARY) ? "BINARY (ASCII-8BIT)" : name}>"
  def ascii_compatible? = true
  def dummy? = false

  def __transcode(text, target, on_invalid, on_undefined, replacement)
    text = text.dup.force_encoding(self)
    replacement ||= target == UTF_8 ? "\ufffd" : "?"
    return text.force_encoding(target) if text.ascii_only? || (equal?(target) && !on_invalid)

    text.each_char.with_object(String.new(encoding: target)) do |character, result|
      if !character.valid_encoding?
        raise InvalidByteSequenceError, "#{character.dump} on #{self}" unless on_invalid
      elsif character.ord > [__last_character, target.__last_character].min
        shown = equal?(UTF_8) ? format("U+%04X", character.ord) : character.dump
        raise UndefinedConversionError, "#{shown} from #{self} to #{target}" unless on_undefined
      else
        next result << character.ord
      end
      result << replacement
    end
  end
end
