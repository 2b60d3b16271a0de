class Complex
  I = Complex.__new(0, 1)

  def self.rectangular(real, imaginary = 0) = __new(__real(real), __real(imaginary))
  singleton_class.alias_method :rect, :rectangular

  def self.polar(length, angle = 0)
    length = __real(length)
    angle = __real(angle)
    return __new(length, 0) if angle.eql?(0) || length.eql?(0)
    return __new(-length, 0) if angle == Math::PI
    return __new(0, length) if angle == Math::PI / 2

    __new(length * Math.cos(angle), length * Math.sin(angle))
  end

  def self.__real(part)
    return part.real if Complex === part && part.imag == 0

    Numeric === part && part.real? ? part : raise(TypeError, "not a real")
  end

  undef %, modulo, div, divmod, floor, ceil, round, truncate, remainder, step, i, positive?, negative?
  undef <, <=, >, >=, between?, clamp

  def initialize(real, imaginary)
    @__real = real
    @__imaginary = imaginary
    __freeze
  end

  def real = @__real
  def imaginary = @__imaginary
  alias imag imaginary
  def real? = false
  def rectangular = [real, imag]
  alias rect rectangular
  def polar = [abs, arg]
  def abs = Math.hypot(real.to_f, imag.to_f)
  alias magnitude abs
  def abs2 = (real * real) + (imag * imag)
  def arg = Math.atan2(imag.to_f, real.to_f)
  alias angle arg
  alias phase arg
  def conjugate = Complex.__new(real, -imag)
  alias conj conjugate
  def -@ = Complex.__new(-real, -imag)
  def __real?(other) = Numeric === other && other.real?

  def +(other)
    return Complex.__new(real + other.real, imag + other.imag) if Complex === other

    __real?(other) ? Complex.__new(real + other, imag) : __coerce_and_send(:+, other)
  end

  def -(other)
    return Complex.__new(real - other.real, imag - other.imag) if Complex === other

    __real?(other) ? Complex.__new(real - other, imag) : __coerce_and_send(:-, other)
  end

  def *(other)
    return Complex.__new(real * other, imag * other) if __real?(other)
    return __coerce_and_send(:*, other) unless Complex === other

    new_real = __times(real, other.real) - __times(imag, other.imag)
    Complex.__new(new_real, __times(real, other.imag) + __times(imag, other.real))
  end

  # An infinity times zero is zero here, not NaN.
  def __times(left, right)
    product = left * right
    return product unless Float === product && product.nan?

    (left == 0 || right == 0) && (left.infinite? || right.infinite?) ? 0.0 : product
  end

  def /(other) = __divided(other, :quo)
  alias quo /
  def fdiv(other) = __divided(other, :fdiv)

  def __divided(other, how)
    return __divided_by_complex(other, how) if Complex === other
    return __coerce_and_send(how, other) unless __real?(other)

    parts = rect.map { |part| part.__send__(how, other) }
    Complex.__new(*parts.map { |part| Rational === part && part.denominator == 1 ? part.numerator : part })
  end

  # The divisor is scaled by its larger part first, since squaring a Float may overflow.
  def __divided_by_complex(other, how)
    wide, tall = other.rect
    is_wide = wide.abs > tall.abs
    ratio = is_wide ? tall.__send__(how, wide) : wide.__send__(how, tall)
    parts = is_wide ? [real + (imag * ratio), imag - (real * ratio)] : [(real * ratio) + imag, (imag * ratio) - real]
    Complex.__new(*parts).__divided((is_wide ? wide : tall) * (1 + (ratio * ratio)), how)
  end

  def **(other)
    other = other.numerator if Rational === other && other.denominator == 1
    other = other.real if Complex === other && other.imag.eql?(0)
    return other < 0 ? (1r / self)**-other : __power(other) if Integer === other
    return __coerce_and_send(:**, other) unless Complex === other || __real?(other)
    return Complex.__new(0, 0) if self == 0
    return Complex.polar(abs**other, arg * other) unless Complex === other

    exponent = other * Complex(Math.log(abs), arg)
    Complex.polar(Math.exp(exponent.real), exponent.imag)
  end
  alias pow **

  def __power(count)
    return Complex.__new(1, 0) if count == 0
    return self if count == 1

    half = __power(count / 2)
    count.even? ? half * half : half * half * self
  end

  def ==(other)
    is_equal = if Complex === other then real == other.real && imag == other.imag
               elsif __real?(other) then real == other && imag == 0
               else other == self
               end
    is_equal ? true : false
  end

  def <=>(other)
    return unless imag == 0 && Numeric === other

    Complex === other ? (real <=> other.real if other.imag == 0) : (real <=> other if other.real?)
  end

  def eql?(other) = Complex === other && rect.map(&:class) == other.rect.map(&:class) && self == other
  def hash = rect.hash

  def coerce(other)
    return [other, self] if Complex === other

    __real?(other) ? [Complex.__new(other, 0), self] : raise(TypeError, "#{other.class} can't be coerced into Complex")
  end

  def finite? = real.finite? && imag.finite?
  def infinite? = (1 if real.infinite? || imag.infinite?)
  def denominator = real.denominator.lcm(imag.denominator)
  def numerator = Complex.__new(*rect.map { |part| part.numerator * (denominator / part.denominator) })
  def to_c = self
  def to_i = __real_only("Integer").to_i
  def to_f = __real_only("Float").to_f
  def to_r = (Float === imag && imag == 0 ? real : __real_only("Rational")).to_r
  def rationalize(tolerance = nil) = __real_only("Rational").rationalize(*tolerance)

  def __real_only(kind)
    !(Float === imag) && imag == 0 ? real : raise(RangeError, "can't convert #{self} into #{kind}")
  end

  def to_s = __spelled(:to_s)
  def inspect = "(#{__spelled(:inspect)})"

  def __spelled(how)
    is_negative = Float === imag ? imag.to_s.start_with?("-") : imag < 0
    size = imag.abs.__send__(how)
    "#{real.__send__(how)}#{is_negative ? "-" : "+"}#{size}#{"*" unless size.match?(/\d\z/)}i"
  end

  private

  def marshal_dump = rect

  def marshal_load(parts)
    unless parts.size == 2
      raise ArgumentError, "marshaled complex must have an array whose length is 2 but #{parts.size}"
    end

    initialize(*parts)
  end
end
