class Regexp
  IGNORECASE = 1
  EXTENDED = 2
  MULTILINE = 4
  FIXEDENCODING = 16
  NOENCODING = 32

  def self.new(source, options = 0)
    return __compile(source.source, source.options) if Regexp === source

    options = options.each_char.sum { |letter| 1 << "ixm".index(letter) } if String === options
    __compile(source, Integer === options ? options : (options ? 1 : 0))
  end

  def self.compile(...) = new(...)

  def self.union(*patterns)
    patterns = patterns.flatten
    return patterns[0] if patterns.size == 1 && Regexp === patterns[0]

    new(patterns.empty? ? "(?!)" : patterns.map { |part| Regexp === part ? part.to_s : escape(part) }.join("|"))
  end

  def names = named_captures.keys
  def casefold? = options.anybits?(IGNORECASE)
  def encoding = source.ascii_only? ? Encoding::US_ASCII : source.encoding
  def ==(other) = Regexp === other && source == other.source && options == other.options
  alias eql? ==
  def hash = [source, options].hash
  def inspect = "/#{__escaped_source}/#{__letters(options)}"
  def to_s = "(?#{__letters(options)}#{"-" unless options.allbits?(7)}#{__letters(~options)}:#{__escaped_source})"

  def __letters(bits)
    { "m" => MULTILINE, "i" => IGNORECASE, "x" => EXTENDED }.select { |_, bit| bits.anybits?(bit) }.keys.join
  end

  def __escaped_source = source.include?("/") ? source.gsub(%r{\\.|/}m) { |part| part == "/" ? "\\/" : part } : source
end

class MatchData
  def to_s = self[0]
  def captures = to_a.drop(1)
  alias deconstruct captures
  def names = regexp.names
  def named_captures(symbolize_names: false) = names.to_h { |name| [symbolize_names ? name.to_sym : name, self[name]] }
  def deconstruct_keys(_keys) = named_captures(symbolize_names: true)
  def values_at(*groups) = groups.flat_map { |group| Range === group ? self[group] : [self[group]] }
  def begin(group) = offset(group)[0]
  def end(group) = offset(group)[1]
  def bytebegin(group) = byteoffset(group)[0]
  def byteend(group) = byteoffset(group)[1]
  def match(group) = self[group]
  def __last_group = captures.compact.last

  def ==(other)
    MatchData === other && string == other.string && regexp == other.regexp && offset(0) == other.offset(0)
  end

  def inspect
    labels = regexp.named_captures.flat_map { |name, numbers| numbers.map { |number| [number, name] } }.to_h
    "#<MatchData #{to_s.inspect}#{(1...size).map { |group| " #{labels[group] || group}:#{self[group].inspect}" }.join}>"
  end
end
