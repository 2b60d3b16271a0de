class Numeric
  def coerce(other) = other.class == self.class ? [other, self] : [Float(other), Float(self)]

  def __coerced(other)
    pair = other.coerce(self)
    raise TypeError, "coerce must return [x, y]" unless Array === pair && pair.size == 2

    pair
  end

  def __coerce_and_send(operator, other)
    unless other.respond_to?(:coerce)
      raise TypeError, "#{Kernel.__describe_operand(other)} can't be coerced into #{self.class}"
    end

    left, right = __coerced(other)
    left.__send__(operator, right)
  end

  def __coerce_and_relate(operator, other)
    result = __coerce_and_send(operator, other) if other.respond_to?(:coerce)
    result.nil? ? Kernel.__fail_comparison(self, other) : result
  end

  def __coerce_and_compare(other) = (__coerce_and_send(:<=>, other) if other.respond_to?(:coerce))

  def +@ = self
  def -@ = __coerced(0).then { |value, zero| zero - value }
  def integer? = false
  def real? = true
  def finite? = true
  def infinite? = nil
  def zero? = self == 0
  def nonzero? = (self unless zero?)
  def positive? = self > 0
  def negative? = self < 0
  def abs = self < 0 ? -self : self
  alias magnitude abs
  def abs2 = self * self
  def real = self
  def imaginary = 0
  alias imag imaginary
  def conjugate = self
  alias conj conjugate
  def arg = self < 0 ? Math::PI : 0
  alias angle arg
  alias phase arg
  def polar = [abs, arg]
  def rectangular = [self, 0]
  alias rect rectangular
  def to_int = to_i
  def to_c = Complex(self, 0)
  def i = Complex(0, self)
  def dup = self
  def clone(freeze: true) = freeze == false ? raise(ArgumentError, "can't unfreeze #{self.class}") : self
  def eql?(other) = self.class == other.class && self == other
  def numerator = to_r.numerator
  def denominator = to_r.denominator
  def fdiv(other) = Float(self) / other
  def quo(other) = Float === other ? fdiv(other) : to_r / other
  def div(other) = other == 0 ? raise(ZeroDivisionError, "divided by 0") : (self / other).floor
  def %(other) = self - (other * div(other))
  alias modulo %
  def divmod(other) = [div(other), self % other]
  def floor(...) = Float(self).floor(...)
  def ceil(...) = Float(self).ceil(...)
  def round(...) = Float(self).round(...)
  def truncate(places = 0) = self < 0 ? ceil(places) : floor(places)

  def remainder(other)
    rest = self % other
    rest != 0 && (self < 0) != (other < 0) ? rest - other : rest
  end

  def step(limit = nil, stride = 1, to: limit, by: stride, &block)
    raise ArgumentError, "step can't be 0" if by == 0
    return __step(to, by, false, &block) if block

    Enumerator::ArithmeticSequence.__new(self, to, by, false, "(#{inspect}.step(#{to.inspect}, #{by.inspect}))")
  end

  def __step(limit, stride, excludes_end, &block)
    return __step_floats(limit, stride, excludes_end, &block) if Float === self || Float === limit || Float === stride

    current = self
    until limit && ((stride > 0 ? current > limit : current < limit) || (excludes_end && current == limit))
      yield current
      current += stride
    end
    self
  end

  def __step_floats(limit, stride, excludes_end)
    count = __step_count(limit, stride, excludes_end)
    return (yield to_f if count > 0).then { self } if stride.infinite?

    index = 0
    while index < count
      value = (index * stride.to_f) + self
      yield limit && (stride > 0 ? value > limit : value < limit) ? limit.to_f : value
      index += 1
    end
    self
  end

  def __step_count(limit, stride, excludes_end)
    return limit.nil? || (stride > 0 ? self <= limit : self >= limit) ? 1 : 0 if stride.infinite?
    return Float::INFINITY if limit.nil? || (limit.infinite? && (limit > 0) == (stride > 0))
    return 0 if limit.infinite?

    turns = (limit - self).quo(stride)
    slack = Float === turns ? [(abs + limit.abs + (limit - self).abs) / stride.abs * Float::EPSILON, 0.5].min : 0
    [excludes_end ? (turns - slack).ceil : (turns + slack).floor + 1, 0].max
  end
end
