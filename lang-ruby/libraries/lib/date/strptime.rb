require "strscan"

class Date
  # Reads a text by a format.
  class Reader
    COMPOUNDS = {
      "c" => "%a %b %e %H:%M:%S %Y", "D" => "%m/%d/%y", "x" => "%m/%d/%y", "F" => "%Y-%m-%d", "T" => "%H:%M:%S",
      "X" => "%H:%M:%S", "R" => "%H:%M", "r" => "%I:%M:%S %p",
      "v" => "%e-%b-%Y", "+" => "%a %b %e %H:%M:%S %Z %Y", "n" => " ",
      "t" => " "
    }.freeze

    # The part that each directive gives, the most digits that it takes, and its range.
    NUMBERS = {
      "d" => [:mday, 2, 1..31], "e" => [:mday, 2, 1..31], "H" => [:hour, 2, 0..24], "k" => [:hour, 2, 0..24],
      "I" => [:hour, 2, 1..12], "l" => [:hour, 2, 1..12], "j" => [:yday, 3, 1..366], "M" => [:min, 2, 0..59],
      "m" => [:mon, 2, 1..12], "S" => [:sec, 2, 0..60], "U" => [:wnum0, 2, 0..53], "W" => [:wnum1, 2, 0..53],
      "u" => [:cwday, 1, 1..7], "V" => [:cweek, 2, 1..53], "w" => [:wday, 1, 0..6], "y" => [:year, 2, 0..99],
      "g" => [:cwyear, 2, 0..99]
    }.freeze

    DIGITS = { 1 => /\d/, 2 => /\d\d?/, 3 => /\d{1,3}/ }.freeze
    MAX_KNOWN_FORMATS = 64

    # Each token of `format`, and whether a number follows it directly.
    def self.steps(format)
      @steps = {} if @steps.nil? || @steps.size > MAX_KNOWN_FORMATS
      @steps[format] ||= begin
        tokens = format.gsub(/%[-0^#_]*[EO]?(.)/m) { COMPOUNDS.fetch($1) { "%#{$1}" } }.scan(/%:{0,3}.|./m)
        tokens.zip(tokens.drop(1).map { |following| following.match?(/\A(?:\d|%[CdeGgHIjkLlMmNQSsUuVWwYy])/) })
      end
    end

    def initialize(text)
      @scanner = StringScanner.new(text)
      @parts = {}
    end

    def read(format)
      return unless Reader.steps(format).all? { |token, is_crowded| step(token, is_crowded) }

      @parts[:leftover] = @scanner.rest unless @scanner.eos?
      %i[year cwyear].each { |key| @parts[key] += @century * 100 if @parts[key] } if @century
      @parts[:hour] = (@parts[:hour] % 12) + @afternoon if @afternoon && @parts[:hour]
      @parts
    end

    private

    def take(pattern) = @scanner.scan(pattern)

    # A number takes all the digits that it finds, unless another number follows it directly.
    def step(token, is_crowded)
      return take(token.strip.empty? ? /\s*/ : token) unless token.size > 1

      letter = token[-1]
      return number(letter) if NUMBERS.key?(letter)

      case letter
      when "Y", "G"
        @century = nil
        store(letter == "Y" ? :year : :cwyear, take(is_crowded ? /[-+]?\d{1,4}/ : /[-+]?\d+/)&.to_i)
      when "C" then @century = take(is_crowded ? /[-+]?\d{1,2}/ : /[-+]?\d+/)&.to_i
      when "A", "a" then store(:wday, name(DAYNAMES))
      when "B", "b", "h" then store(:mon, name(MONTHNAMES.compact)&.succ)
      when "L", "N" then fraction(take(is_crowded ? /\d{1,#{letter == "L" ? 3 : 9}}/ : /\d+/))
      when "p", "P" then @afternoon = take(/[ap](?:m\b|\.m\.)/i)&.then { |half| half.match?(/p/i) ? 12 : 0 }
      when "s" then store(:seconds, take(/-?\d+/)&.to_i)
      when "Q" then store(:seconds, take(/-?\d+/)&.to_i&.quo(1000))
      when "z", "Z" then zone(take(/(?:gmt|utc?)?[-+]\d+(?::\d+){0,2}|[a-z]+\b/i))
      else take(letter == "%" ? "%" : token)
      end
    end

    def store(key, value) = value && (@parts[key] = value)
    def fraction(digits) = digits && store(:sec_fraction, Rational(digits.to_i, 10**digits.size))

    def zone(name)
      @parts.update(zone: name, offset: Date.__zone_offset(name)) if name
    end

    def number(letter)
      key, width, range = NUMBERS[letter]
      value = take("deHkIl".include?(letter) ? / \d|\d\d?/ : DIGITS[width])&.to_i
      @century ||= value.to_i >= 69 ? 19 : 20 if "yg".include?(letter)
      store(key, value) if range.cover?(value)
    end

    def name(names)
      start = @scanner.peek(3)
      number = names.index { |known| known[0, 3].casecmp(start)&.zero? } or return
      @scanner.pos += names[number].casecmp(@scanner.peek(names[number].size)).zero? ? names[number].size : 3
      number
    end
  end
  private_constant :Reader

  def self._strptime(text, format = self <= DateTime ? "%FT%T%z" : "%F")
    Reader.new(Kernel.__to_str(text)).read(Kernel.__to_str(format))
  end

  def self.strptime(text = nil, format = self <= DateTime ? "%FT%T%z" : "%F", start = ITALY)
    text ? __from_parts(_strptime(text, format), start) : new
  end
end
