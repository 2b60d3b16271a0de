class Complex
  I = Complex.__new(0, 1)

  def self.rectangular(real, imaginary = 0) = __new(real, imaginary)
  def self.rect(...) = rectangular(...)

  def self.polar(length, angle = 0)
    angle == 0 ? __new(length, 0) : __new(length * Math.cos(angle), length * Math.sin(angle))
  end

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
  def abs = Math.hypot(real, imag)
  alias magnitude abs
  def abs2 = (real * real) + (imag * imag)
  def arg = Math.atan2(imag, real)
  alias angle arg
  alias phase arg
  def conjugate = Complex.__new(real, -imag)
  alias conj conjugate
  def -@ = Complex.__new(-real, -imag)

  def __combine(operator, other)
    Numeric === other ? Complex.__new(*yield(other.real, other.imag)) : __coerce_and_send(operator, other)
  end

  def +(other) = __combine(:+, other) { |x, y| [real + x, imag + y] }
  def -(other) = __combine(:-, other) { |x, y| [real - x, imag - y] }
  def *(other) = __combine(:*, other) { |x, y| [(real * x) - (imag * y), (real * y) + (imag * x)] }

  def /(other)
    return self * other.conj / other.abs2 if Complex === other

    __combine(:/, other) do
      rect.map { |part| part.quo(other) }.map { |part| Rational === part && part.denominator == 1 ? part.to_i : part }
    end
  end
  alias quo /

  def **(other)
    return other < 0 ? 1 / (self**-other) : Array.new(other, self).inject(Complex(1, 0), :*) if Integer === other
    return Complex.polar(abs**other, arg * other) if other.real?

    exponent = other * Complex(Math.log(abs), arg)
    Complex.polar(Math.exp(exponent.real), exponent.imag)
  end

  def ==(other) = Numeric === other ? real == other.real && imag == other.imag : other == self
  def hash = rect.hash

  def coerce(other)
    Numeric === other ? [other.to_c, self] : raise(TypeError, "#{other.class} can't be coerced into Complex")
  end

  def finite? = real.finite? && imag.finite?
  def to_c = self
  def to_i = __real_only("Integer").to_i
  def to_f = __real_only("Float").to_f
  def __real_only(kind) = imag.eql?(0) ? real : raise(RangeError, "can't convert #{self} into #{kind}")
  def to_s = __spelled(:to_s)
  def inspect = "(#{__spelled(:inspect)})"

  def __spelled(how)
    size = imag.abs.__send__(how)
    "#{real.__send__(how)}#{imag.to_s.start_with?("-") ? "-" : "+"}#{size}#{"*" unless size.match?(/\d\z/)}i"
  end
end
