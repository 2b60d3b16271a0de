class Rational
  def self.__reduced(numerator, denominator)
    raise ZeroDivisionError, "divided by 0" if denominator == 0

    divisor = numerator.gcd(denominator) * (denominator <=> 0)
    __new(numerator / divisor, denominator / divisor)
  end

  def initialize(numerator, denominator)
    @__numerator = numerator
    @__denominator = denominator
    __freeze
  end

  def numerator = @__numerator
  def denominator = @__denominator

  def __combine(operator, other)
    case other
    when Integer, Rational then yield other.numerator, other.denominator
    when Float then to_f.__send__(operator, other)
    else operator == :<=> ? __coerce_and_compare(other) : __coerce_and_send(operator, other)
    end
  end

  def +(other)
    __combine(:+, other) { |top, bottom| Rational((numerator * bottom) + (top * denominator), denominator * bottom) }
  end

  def -(other)
    __combine(:-, other) { |top, bottom| Rational((numerator * bottom) - (top * denominator), denominator * bottom) }
  end

  def *(other) = __combine(:*, other) { |top, bottom| Rational(numerator * top, denominator * bottom) }
  def /(other) = __combine(:/, other) { |top, bottom| Rational(numerator * bottom, denominator * top) }
  alias quo /
  def <=>(other) = __combine(:<=>, other) { |top, bottom| numerator * bottom <=> top * denominator }

  def **(other)
    __combine(:**, other) do |top, bottom|
      raise ZeroDivisionError, "divided by 0" if numerator == 0 && top < 0
      next self if self == 1 || (numerator == 0 && top > 0)
      next to_f**other.to_f unless bottom == 1

      top < 0 ? Rational(denominator**-top, numerator**-top) : Rational(numerator**top, denominator**top)
    end
  end

  def ==(other)
    return (self <=> other) == 0 if Integer === other || Rational === other || Float === other

    other == self ? true : false
  end

  def abs = Rational.__new(numerator.abs, denominator)
  alias magnitude abs
  def zero? = numerator == 0
  def positive? = numerator > 0
  def negative? = numerator < 0
  def -@ = Rational.__new(-numerator, denominator)
  def hash = [numerator, denominator].hash
  def fdiv(other) = other == 0 ? to_f / 0.0 : (self / other).to_f
  def to_f = numerator.fdiv(denominator)
  def to_i = truncate
  def to_r = self
  def to_s = numerator.to_s << "/" << denominator.to_s
  def inspect = "(#{self})"

  def coerce(other)
    return [other, to_f] if Float === other
    return [other.to_r, self] if Integer === other || Rational === other
    return other.imag.eql?(0) ? [Rational(other.real), self] : [other, to_c] if Complex === other

    raise TypeError, "#{other.class} can't be coerced into Rational"
  end

  def floor(places = 0) = __rounded(places) { |scaled| scaled.numerator / scaled.denominator }
  def ceil(places = 0) = -(-self).floor(places)

  def truncate(places = 0) = numerator < 0 ? ceil(places) : floor(places)

  def round(places = 0, half: nil)
    half = __tie(half)
    __rounded(places) { |scaled| scaled.numerator.__rounded_quotient(scaled.denominator, half) }
  end

  def __rounded(places)
    raise TypeError, "not an integer" unless Integer === places
    return yield self if places == 0

    rounded = yield(self * (10**places)).to_r / (10**places)
    places < 0 ? rounded.numerator : rounded
  end

  def rationalize(tolerance = 0)
    margin = tolerance.to_r.abs
    return self if margin == 0

    self < 0 ? -(-self).rationalize(margin) : __simplest(self - margin, self + margin)
  end

  def __simplest(low, high)
    whole = low.ceil
    whole <= high ? whole.to_r : whole - 1 + (1 / __simplest(1 / (high - whole + 1), 1 / (low - whole + 1)))
  end

  private

  def marshal_dump = [numerator, denominator]

  def marshal_load(parts)
    raise ArgumentError, "marshaled rational must have an array whose length is 2 but #{parts.size}" if parts.size != 2

    Rational.__reduced(*parts).then { |reduced| initialize(reduced.numerator, reduced.denominator) }
  end
end
