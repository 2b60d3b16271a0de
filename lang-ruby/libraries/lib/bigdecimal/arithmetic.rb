class BigDecimal
  def self.__from(value, digits)
    case value
    when BigDecimal then value.__significant(digits || 0)
    when Integer then __make(value, 0)
    when Float then __from_float(value, digits || 0)
    when Rational then __from_rational(value, digits)
    when Complex then __from_complex(value, digits)
    else
      text = Kernel.__try_str(value) or raise TypeError, "can't convert #{Kernel.__describe(value)} into BigDecimal"
      __parse(text)
    end
  end

  def self.__from_rational(number, digits)
    raise ArgumentError, "can't omit precision for a Rational." unless digits

    __make(number.numerator, 0).__quotient(__make(number.denominator, 0), digits)
  end

  def self.__from_complex(number, digits)
    return __from(number.real, digits) if number.imag == 0

    raise ArgumentError, "Unable to make a BigDecimal from non-zero imaginary Complex: #{number}"
  end

  def self.__from_float(number, digits)
    return __like(number) if number == 0 || !number.finite?
    raise ArgumentError, "precision too large." if digits > double_fig

    __parse(digits == 0 ? number.to_s : format("%.*e", digits - 1, number))
  end

  def __count(digits)
    digits = Kernel.__to_int(digits)
    digits < 0 ? raise(ArgumentError, "negative precision") : (digits == 0 ? BigDecimal.__limit : digits)
  end

  def __significant(digits, mode = nil) = digits == 0 ? self : __rounded(digits - exponent, BigDecimal.__rounding(mode))

  def __rounded(places, mode)
    return self if !__ordinary? || -@__scale <= places

    cut = -@__scale - places
    unit = 10**(cut < 32 ? cut : [cut, n_significant_digits + 1].min)
    whole, rest = @__digits.abs.divmod(unit)
    whole += 1 if __rounds_away?(mode, 2 * rest <=> unit, whole)
    BigDecimal.__make(whole * __direction, -places, __direction)
  end

  # `half` compares what is cut off with a half.
  def __rounds_away?(mode, half, whole)
    case mode
    when ROUND_UP then true
    when ROUND_HALF_UP then half >= 0
    when ROUND_HALF_DOWN then half > 0
    when ROUND_HALF_EVEN then half > 0 || (half == 0 && whole.odd?)
    when ROUND_CEILING then sign > 0
    when ROUND_FLOOR then sign < 0
    end
  end

  def round(places = nil, mode = nil, **options)
    rounded = __rounded(Kernel.__to_int(places || 0), BigDecimal.__rounding(options.empty? ? mode : options))
    mode.nil? && options.empty? && (places.nil? || places < 1) ? rounded.to_i : rounded
  end

  { truncate: ROUND_DOWN, floor: ROUND_FLOOR, ceil: ROUND_CEILING }.each do |name, mode|
    define_method(name) { |places = nil| places ? __rounded(Kernel.__to_int(places), mode) : __rounded(0, mode).to_i }
  end

  def fix = truncate(0)
  def frac = finite? ? __sum(-fix, 0) : self

  def __binary(operator, other)
    number = __operand(other)
    number ? yield(number) : __coerce_and_send(operator, other)
  end

  def __sum(other, digits)
    if digits == 0 && __near?(other)
      return BigDecimal.__make(__digits_at(other.__scale) + other.__digits_at(@__scale), [@__scale, other.__scale].min)
    end
    return BigDecimal.__like(__proxy + other.__proxy) if !finite? || !other.finite? || (zero? && other.zero?)
    return (zero? ? other : self).__significant(digits) if zero? || other.zero?

    small, large = [self, other].sort_by(&:exponent)
    # Far below the digits that are kept, only the sign of the smaller matters.
    floor = [large.exponent - digits, large.__scale].min - 2
    small = BigDecimal.__make(small.__direction, floor - 1) if digits > 0 && small.exponent < floor
    first, second, scale = small.__aligned(large)
    BigDecimal.__make(first + second, scale).__significant(digits)
  end

  def add(other, digits) = __binary(:+, other) { |number| __sum(number, __count(digits)) }
  def sub(other, digits) = __binary(:-, other) { |number| __sum(-number, __count(digits)) }
  def +(other) = add(other, 0)
  def -(other) = sub(other, 0)
  def *(other) = mult(other, 0)

  def mult(other, digits)
    __binary(:*, other) do |number|
      next BigDecimal.__like(__proxy * number.__proxy) unless __ordinary? && number.__ordinary?

      BigDecimal.__make(@__digits * number.__digits, @__scale + number.__scale).__significant(__count(digits))
    end
  end

  # To so many `digits`, or for 0 to twice those of the longer operand.
  def __quotient(other, digits)
    if other.zero? && __ordinary? && BigDecimal.mode(EXCEPTION_ALL).anybits?(EXCEPTION_ZERODIVIDE)
      raise ZeroDivisionError, "divided by 0"
    end
    return BigDecimal.__like(__proxy / other.__proxy) unless __ordinary? && other.__ordinary?

    digits = 2 * [precision, other.precision, BigDecimal.double_fig].max if digits == 0
    shift = [digits + 1 + other.precision - precision, 0].max
    whole, rest = (@__digits.abs * (10**shift)).divmod(other.__digits.abs)
    # One more digit says whether anything is left over.
    marked = ((whole * 10) + (rest <=> 0)) * __direction * other.__direction
    BigDecimal.__make(marked, @__scale - other.__scale - shift - 1).__significant(digits)
  end

  def /(other) = __binary(:/, other) { |number| __quotient(number, BigDecimal.__limit) }
  def quo(other, digits = 0) = __binary(:quo, other) { |number| __quotient(number, __count(digits)) }

  def div(other, digits = nil)
    __binary(:div, other) { |number| digits ? __quotient(number, __count(digits)) : __divided(number)[0].to_i }
  end

  # The floor of the quotient, and the remainder.
  def __divided(other)
    return [NAN, NAN] if nan? || other.nan? || (infinite? && other.infinite?)
    raise ZeroDivisionError, "divided by 0" if other.zero?
    return [BigDecimal.__special(__direction * other.__direction), NAN] if infinite?
    if other.infinite?
      return zero? || __direction == other.__direction ? [BigDecimal(0), self] : [BigDecimal(-1), other]
    end

    first, second, scale = __aligned(other)
    [BigDecimal(first / second), BigDecimal.__make(first % second, scale)]
  end

  def divmod(other) = __binary(:divmod, other) { |number| __divided(number).then { |whole, rest| [whole.to_i, rest] } }
  def %(other) = __binary(:%, other) { |number| __divided(number)[1] }
  alias modulo %

  def remainder(other)
    __binary(:remainder, other) do |number|
      next NAN if !finite? || number.nan?
      next self if number.infinite?

      first, second, scale = __aligned(number)
      BigDecimal.__make(first.remainder(second), scale)
    end
  end

  def sqrt(digits)
    digits = __count(digits).nonzero? || (precision + BigDecimal.double_fig - 1)
    raise FloatDomainError, "sqrt of 'NaN'(Not a Number)" if nan?
    raise FloatDomainError, "sqrt of negative value" if sign < -1
    return self unless __ordinary?

    shift = (2 * (digits + 2)) + (@__scale % 2)
    BigDecimal.__make(Integer.sqrt(@__digits * (10**shift)), (@__scale - shift) / 2).__significant(digits)
  end

  def power(exponent, digits = nil)
    power = __operand(exponent) or raise TypeError, "wrong argument type #{exponent.class} (expected scalar Numeric)"
    digits = __count(digits || 0)
    return NAN if nan? || power.nan?
    return BigDecimal(1) if power.zero?
    return BigDecimal.__like(__proxy**power.to_f) unless __ordinary? && power.finite?

    return __whole_power(power.to_i, digits) if power.frac.zero?

    __real_power(power, digits.nonzero? || (2 * BigDecimal.double_fig))
  end

  def **(other) = __binary(:**, other) { |number| power(number) }

  def __whole_power(count, digits)
    result = BigDecimal.__make(@__digits**count.abs, @__scale * count.abs)
    count < 0 ? BigDecimal(1).__quotient(result, digits) : result.__significant(digits)
  end

  def __real_power(power, digits)
    raise Math::DomainError, "Computation results in complex number" if sign < 0

    BigMath.exp(BigMath.log(self, digits + 10 + power.exponent.abs).mult(power, digits + 20), digits)
  end
end

module BigMath
  # Adds the terms that the block makes from each one and its number, until they no longer count.
  def self.__series(term, digits)
    (1..).inject(term) do |total, index|
      term = yield term, index
      term.zero? || term.exponent < total.exponent - digits ? (break total) : total.add(term, digits)
    end
  end

  def self.exp(number, digits)
    number = BigDecimal(number, Rational === number ? digits : 0)
    return number.sign == BigDecimal::SIGN_NEGATIVE_INFINITE ? BigDecimal(0) : number unless number.finite?

    halvings = [4 * number.exponent, 0].max
    working = digits + halvings + 10
    small = number.div(2**halvings, working)
    result = __series(BigDecimal(1), working) { |term, index| term.mult(small, working).div(index, working) }
    halvings.times { result = result.mult(result, working) }
    result.mult(1, digits)
  end

  def self.log(number, digits)
    number = BigDecimal(number, Rational === number ? digits : 0)
    raise Math::DomainError, "Zero or negative argument for log" if number.sign < 0 || number.zero?
    return number unless number.finite?

    working = digits + 20
    roots = 0
    number, roots = number.sqrt(working), roots + 1 until number.between?(0.9, 1.1)
    ratio = (number - 1).div(number + 1, working)
    odd_power = ratio
    half_log = __series(ratio, working) do |_, index|
      odd_power = odd_power.mult(ratio * ratio, working)
      odd_power.div((2 * index) + 1, working)
    end
    half_log.mult(2 << roots, digits)
  end
end
