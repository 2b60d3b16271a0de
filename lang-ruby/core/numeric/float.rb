class Float
  INFINITY = 1.0 / 0
  NAN = (0.0 / 0).abs
  EPSILON = 2.220446049250313e-16
  MAX = 1.7976931348623157e+308
  MIN = 2.2250738585072014e-308
  DIG = 15
  MANT_DIG = 53
  RADIX = 2
  MAX_EXP = 1024
  MIN_EXP = -1021
  MAX_10_EXP = 308
  MIN_10_EXP = -307

  def coerce(other) = [Float(other), self]
  def zero? = self == 0.0
  def positive? = self > 0.0
  def negative? = self < 0.0
  def truncate(places = 0) = self < 0 ? ceil(places) : floor(places)
  def numerator = finite? ? super : self
  def denominator = finite? ? super : 1
  def arg = nan? ? self : (self < 0 || 1 / self < 0 ? Math::PI : 0)
  alias angle arg
  alias phase arg
  alias quo fdiv

  def __coerce_and_compare(other)
    return super unless infinite? && other.respond_to?(:infinite?)

    infinite? <=> (other.infinite? || 0)
  end

  # What rounding took from it, as the sum of `a` and `b`.
  def __lost_adding(a, b) = abs < INFINITY ? (a.abs >= b.abs ? (a - self) + b : (b - self) + a) : 0.0

  def to_r = __decompose.then { |mantissa, exponent| mantissa.to_r * (2**exponent) }
  def rationalize(tolerance = (next_float - self) / 2) = to_r.rationalize(tolerance)

  def divmod(other)
    return __coerce_and_send(:divmod, other) unless Integer === other || Float === other
    raise ZeroDivisionError, "divided by 0" if other == 0

    rest = self % other
    return [rest == self ? 0 : -1, rest] if finite? && other.infinite?

    [((self - rest) / other).round, rest]
  end
end

module Math
  PI = 3.141592653589793
  E = 2.718281828459045
end
