# Reading Rationals and Complexes.
class String
  DIGITS_ = '\d+(?:_\d+)*'.freeze
  DECIMAL_ = "(?:#{DIGITS_}(?:\\.(?:#{DIGITS_})?)?|\\.#{DIGITS_})(?:e[-+]?#{DIGITS_})?".freeze
  RATIONAL_ = %r{\A\s*([-+]?#{DECIMAL_})(?:/(#{DECIMAL_}))?}i
  REAL_ = "#{DECIMAL_}(?:/#{DIGITS_})?".freeze
  COMPLEX_ = /\A\s*(?:(?<imaginary>[-+]?(?:#{REAL_})?)[ij]|
              (?<real>[-+]?#{REAL_})(?:@(?<angle>[-+]?#{REAL_})|(?<imaginary>[-+](?:#{REAL_})?)[ij])?)/ix

  def to_r = __leading_rational(false) || Rational(0)
  def to_c = __leading_complex(false) || Complex(0)

  def __leading(pattern, is_strict)
    raise Encoding::CompatibilityError, "ASCII incompatible encoding: #{encoding}" unless encoding.ascii_compatible?
    raise ArgumentError, "string contains null byte" if is_strict && include?("\0")

    found = pattern.match(b)
    found unless is_strict && !found&.post_match&.strip&.empty?
  end

  def __leading_rational(is_strict)
    found = __leading(RATIONAL_, is_strict) or return
    found[2] ? found[1].__exact / found[2].__exact : found[1].__exact
  end

  # The Rational that a decimal spells.
  def __exact
    digits, exponent = delete("_").downcase.split("e")
    whole, fraction = digits.split(".")
    Rational("#{whole}#{fraction}".to_i) * (10**(exponent.to_i - fraction.to_s.size))
  end

  def __leading_complex(is_strict)
    found = __leading(COMPLEX_, is_strict) or return
    real, imaginary, angle = found.values_at(:real, :imaginary, :angle).map { |part| part&.__real }
    angle ? Complex.polar(real, angle) : Complex.__new(real || 0, imaginary || 0)
  end

  def __real
    return to_r if include?("/")
    return to_f if match?(/[.e]/i)

    match?(/\d/) ? to_i : "#{self}1".to_i
  end
end
