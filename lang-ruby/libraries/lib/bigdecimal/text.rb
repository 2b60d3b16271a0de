class BigDecimal
  NUMBER = /\A\s*([-+]?)(?=\.?\d)(\d+(?:_\d+)*_?)?(?:\.(\d+(?:_\d+)*_?)?)?(?:[eEdD]([-+]?\d+(?:_\d+)*))?/
  SPECIALS = { "Infinity" => 1, "+Infinity" => 1, "-Infinity" => -1, "NaN" => 0 }.freeze
  STYLE = /\A([+ ]?)(\d*)([EeFf]?)/
  private_constant :NUMBER, :SPECIALS, :STYLE

  def self.interpret_loosely(text) = __parse(Kernel.__to_str(text), is_strict: false)

  def self._load(text)
    number = text[/\A\d+:(.*)/m, 1] or raise TypeError, "load failed: invalid character in the marshaled string"
    __parse(number)
  end

  def self.__parse(text, is_strict: true)
    return __parse_plain(text) if text.ascii_only? && text.match?(/\A\d+(?:\.\d+)?\z/)
    raise ArgumentError, "string contains null byte" if text.include?("\0")
    return __special(SPECIALS[text.strip]) if SPECIALS.key?(text.strip)

    found = NUMBER.match(text)
    raise ArgumentError, "invalid value for BigDecimal(): \"#{text}\"" if is_strict && !found&.post_match&.strip&.empty?

    sign, whole, fraction, exponent = Array.new(4) { |group| found&.[](group + 1).to_s.delete("_") }
    __make("#{sign}#{whole}#{fraction}".to_i, exponent.to_i - fraction.size, sign == "-" ? -1 : 1)
  end

  def self.__parse_plain(text)
    point = text.index(".") or return __make(text.to_i, 0)
    __make(text.delete(".").to_i, point + 1 - text.size)
  end

  def _dump(_depth = nil) = "#{[(exponent.ceildiv(9) - @__scale.div(9)), 1].max * 9}:#{__format(nil)}"
  def split = [__direction, finite? ? @__digits.abs.to_s : abs.to_s, 10, exponent]
  def inspect = __format(nil)
  def to_s(style = nil) = __format(style)

  def __format(style)
    plus, size, letter = style.nil? || style == "F" ? [nil, 0, style] : STYLE.match(style.to_s).captures
    body = if !finite? then nan? ? "NaN" : "Infinity"
           elsif zero? then "0.0"
           elsif letter&.casecmp?("F") then __positional(size.to_i)
           else "0.#{__grouped(@__digits.abs.to_s, size.to_i)}e#{exponent}"
           end
    "#{sign < 0 ? "-" : (plus unless nan?)}#{body}".force_encoding(Encoding::US_ASCII)
  end

  def __grouped(digits, size) = size > 0 ? digits.scan(/.{1,#{size}}/).join(" ") : digits

  def __positional(size)
    digits = (@__digits.abs.to_s + ("0" * [@__scale + 1, 0].max)).rjust([scale, 1].max + 1, "0")
    point = digits.size - [scale, 1].max
    "#{__grouped(digits[0, point].reverse, size).reverse}.#{__grouped(digits[point..], size)}"
  end
end
