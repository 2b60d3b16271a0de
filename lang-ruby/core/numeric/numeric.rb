class Numeric
  def coerce(other) = other.class == self.class ? [other, self] : [Float(other), Float(self)]

  def __coerced(other)
    pair = other.__send__(:coerce, self)
    Array === pair && pair.size == 2 ? pair : raise(TypeError, "coerce must return [x, y]")
  end

  def __coercible?(other) = Kernel === other && other.respond_to?(:coerce, true)

  def __coerce_and_send(operator, other)
    unless __coercible?(other)
      raise TypeError, "#{Kernel.__describe_operand(other)} can't be coerced into #{self.class}"
    end

    left, right = __coerced(other)
    left.__send__(operator, right)
  end

  def __coerce_and_relate(operator, other)
    result = __coerce_and_send(operator, other) if __coercible?(other)
    result.nil? ? Kernel.__fail_comparison(self, other) : result
  end

  def __coerce_and_compare(other)
    pair = other.__send__(:coerce, self) if __coercible?(other)
    return if pair.nil?

    Array === pair && pair.size == 2 ? pair[0] <=> pair[1] : raise(TypeError, "coerce must return [x, y]")
  end

  def <=>(other) = (0 if equal?(other) || __unless_recursive(:<=>, other, false) { self == other })
  def +@ = self
  def -@ = coerce(0).then { |zero, value| zero - value }
  def integer? = false
  def real? = true
  def finite? = true
  def infinite? = nil
  def zero? = self == 0 ? true : false
  def nonzero? = (self unless zero?)
  def positive? = self > 0 ? true : false
  def negative? = self < 0 ? true : false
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
  def to_c = Complex.__new(self, 0)
  def i = Complex.__new(0, self)
  def dup = self
  def eql?(other) = self.class == other.class && self == other ? true : false
  def numerator = to_r.numerator
  def denominator = to_r.denominator
  def fdiv(other) = Float(self) / other
  def quo(other) = Float === other ? fdiv(other) : Kernel.__convert(self, Rational, :to_r) / other
  def div(other) = other == 0 ? raise(ZeroDivisionError, "divided by 0") : (self / other).floor
  def %(other) = self - (other * div(other))
  alias modulo %
  def divmod(other) = [div(other), self % other]
  def floor(...) = Float(self).floor(...)
  def ceil(...) = Float(self).ceil(...)
  def round(...) = Float(self).round(...)
  def truncate(...) = Float(self).truncate(...)

  def clone(freeze: true)
    raise ArgumentError, "can't unfreeze #{self.class}" if freeze == false

    freeze.nil? || freeze == true ? self : raise(ArgumentError, "unexpected value for freeze: #{freeze.class}")
  end

  def remainder(other)
    return __coerce_and_send(:remainder, other) unless Numeric === other

    rest = self % other
    return rest if rest == 0 || !((self < 0 && other > 0) || (self > 0 && other < 0))

    Float === other && other.infinite? ? self : rest - other
  end

  def singleton_method_added(name)
    singleton_class.remove_method(name)
    raise TypeError, "can't define singleton method \"#{name}\" for #{self.class}"
  end

  # `:up`, `:even` or `:down`.
  def __tie(half)
    return :up if half.nil?

    name = Symbol === half ? half.name : Kernel.__try_str(half)
    %w[up even down].include?(name) ? name.to_sym : raise(ArgumentError, "invalid rounding mode: #{half}")
  end
end
