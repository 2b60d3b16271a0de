class Encoding
  def self.name_list = list.flat_map(&:__names) + %w[locale external filesystem internal].map(&:freeze)
  def self.locale_charmap = "UTF-8".encode(US_ASCII)

  def self.aliases
    list.each_with_object({}) do |encoding, aliases|
      encoding.names.drop(1).each { |name| aliases[name] = encoding.name }
    end
  end

  def self._load(name) = find(name)

  # The encoding that `name` is or names, or else nil.
  def self.__lookup(name)
    find(name)
  rescue ArgumentError
    nil
  end

  def names
    __names + %w[locale external filesystem internal].select { |role| equal?(Encoding.find(role)) }.map(&:freeze)
  end

  def dup = raise(TypeError, "can't copy singleton #{name}")
  def clone = raise(TypeError, "can't clone singleton #{name}")
  def _dump(_depth = nil) = name
  def __label = equal?(BINARY) ? "BINARY (ASCII-8BIT)" : name
end

class Encoding::UndefinedConversionError
  def __between(source, destination, character)
    @__source = source
    @__destination = destination
    @__character = character
    self
  end

  def source_encoding = @__source
  def source_encoding_name = @__source&.name
  def destination_encoding = @__destination
  def destination_encoding_name = @__destination&.name
  def error_char = @__character
end

class Encoding::InvalidByteSequenceError
  def __between(source, destination, bytes, read_again, is_incomplete)
    @__source = source
    @__destination = destination
    @__bytes = bytes
    @__read_again = read_again unless read_again.empty?
    @__is_incomplete = is_incomplete
    self
  end

  def source_encoding = @__source
  def source_encoding_name = @__source&.name
  def destination_encoding = @__destination
  def destination_encoding_name = @__destination&.name
  def error_bytes = @__bytes
  def readagain_bytes = @__read_again
  def incomplete_input? = @__is_incomplete
end
