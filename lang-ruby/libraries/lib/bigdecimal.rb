# A finite number is `@digits * 10**@scale`, with no zeros at the end of its digits.
# `@sign` is one of the SIGN constants.
class BigDecimal < Numeric
  VERSION = "4.0.1".freeze
  BASE = 1_000_000_000
  EXCEPTION_ALL = 0xff
  EXCEPTION_INFINITY = EXCEPTION_OVERFLOW = 1
  EXCEPTION_NaN = 2
  EXCEPTION_UNDERFLOW = 4
  EXCEPTION_ZERODIVIDE = 16
  ROUND_MODE = 256
  ROUND_UP, ROUND_DOWN, ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN = *1..7
  SIGN_NaN = 0
  SIGN_POSITIVE_ZERO, SIGN_POSITIVE_FINITE, SIGN_POSITIVE_INFINITE = 1, 2, 3
  SIGN_NEGATIVE_ZERO, SIGN_NEGATIVE_FINITE, SIGN_NEGATIVE_INFINITE = -1, -2, -3

  ROUNDINGS = {
    up: 1, down: 2, truncate: 2, half_up: 3, default: 3, half_down: 4,
    ceiling: 5, ceil: 5, floor: 6, half_even: 7, banker: 7
  }.freeze
  MAX_SCALE = 1 << 63
  private_constant :ROUNDINGS, :MAX_SCALE

  class << self
    undef new

    def double_fig = 16
    def __settings = Thread.current[:__bigdecimal] ||= { exceptions: 0, rounding: ROUND_HALF_UP, limit: 0 }
    def __limit = @is_ever_limited ? __settings[:limit] : 0

    def limit(digits = nil)
      raise ArgumentError, "argument must be positive" if digits && Kernel.__to_int(digits) < 0

      @is_ever_limited = true if digits
      __settings[:limit].tap { __settings[:limit] = Kernel.__to_int(digits) if digits }
    end

    def mode(which, setting = nil)
      return setting.nil? ? __settings[:rounding] : __settings[:rounding] = __rounding(setting) if which == ROUND_MODE
      raise ArgumentError, "first argument for BigDecimal.mode invalid" unless which.anybits?(EXCEPTION_ALL)
      raise ArgumentError, "second argument must be true or false" unless [nil, true, false].include?(setting)
      return __settings[:exceptions] if setting.nil?

      __settings[:exceptions] = setting ? __settings[:exceptions] | (which & 0x17) : __settings[:exceptions] & ~which
    end

    { save_rounding_mode: :rounding, save_exception_mode: :exceptions, save_limit: :limit }.each do |name, key|
      define_method(name) do |&block|
        saved = __settings[key]
        block.call
      ensure
        __settings[key] = saved
      end
    end

    def __rounding(mode)
      return __settings[:rounding] if mode.nil?
      return __half_rounding(mode[:half]) if Hash === mode
      return mode if Integer === mode && mode.between?(ROUND_UP, ROUND_HALF_EVEN)

      found = ROUNDINGS.fetch(mode, mode)
      ROUNDINGS.value?(found) ? found : raise(ArgumentError, "invalid rounding mode")
    end

    def __half_rounding(half)
      return __rounding(nil) if half.nil?

      ROUNDINGS.fetch(:"half_#{half.downcase}") { raise ArgumentError, "invalid rounding mode (#{half})" }
    end

    # `digits * 10**scale`. A zero takes the sign of `zero_sign`.
    def __make(digits, scale, zero_sign = 1)
      return allocate.__set(zero_sign, 0, 0) if digits == 0 || scale < -MAX_SCALE
      return __special(digits <=> 0) if scale > MAX_SCALE

      while digits % 10 == 0
        zeros = digits % (10**16) == 0 ? digits.to_s.then { |text| text.size - text.rindex(/[^0]/) - 1 } : 1
        digits /= 10**zeros
        scale += zeros
      end
      allocate.__set(digits > 0 ? SIGN_POSITIVE_FINITE : SIGN_NEGATIVE_FINITE, digits, scale)
    end

    # An infinity of the sign `direction`, or NaN for 0.
    def __special(direction)
      if __settings[:exceptions].anybits?(direction == 0 ? EXCEPTION_NaN : EXCEPTION_INFINITY)
        name = ["'NaN' (Not a Number)", "'Infinity'", "'-Infinity'"][direction]
        raise FloatDomainError, "Computation results in #{name}"
      end

      allocate.__set(3 * direction, 0, 0)
    end

    # The special value or zero that stands for `number`.
    def __like(number) = number.finite? ? __make(0, 0, 1 / number < 0 ? -1 : 1) : __special(number.infinite? || 0)
  end

  def __set(sign, digits, scale)
    @__sign = sign
    @__digits = digits
    @__scale = scale
    freeze
  end

  def sign = @__sign
  def __digits = @__digits
  def __scale = @__scale
  def __direction = sign <=> 0
  def __ordinary? = sign.abs == 2

  # A Float that behaves as it does beside zeros, infinities and NaN.
  def __proxy = nan? ? Float::NAN : __direction * [0.0, 1.0, Float::INFINITY][sign.abs - 1]

  def nan? = sign == SIGN_NaN
  def infinite? = (__direction if sign.abs == 3)
  def finite? = !nan? && !infinite?
  def zero? = sign.abs == 1
  def nonzero? = (self unless zero?)
  def n_significant_digits = __ordinary? ? @__digits.abs.to_s.size : 0
  def precision = n_significant_digits
  def scale = [-@__scale, 0].max
  def precision_scale = [precision, scale]
  def exponent = __ordinary? ? n_significant_digits + @__scale : 0
  def hash = [sign, @__digits, @__scale].hash
  def dup = self
  alias clone dup
  def +@ = self
  def -@ = BigDecimal.allocate.__set(-sign, -@__digits, @__scale)
  def abs = sign < 0 ? -self : self

  def __finite
    finite? ? self : raise(FloatDomainError, "Computation results in '#{self}'#{" (Not a Number)" if nan?}")
  end

  def to_i = __finite && (exponent <= 0 ? 0 : to_r.to_i)
  alias to_int to_i
  def to_r = __finite && (Rational(@__digits) * (10**@__scale))

  def to_f
    number = __ordinary? ? "#{@__digits}e#{@__scale}".to_f : __proxy
    flag = number.infinite? ? EXCEPTION_OVERFLOW : (number == 0 ? EXCEPTION_UNDERFLOW : 0)
    is_refused = __ordinary? && BigDecimal.__settings[:exceptions].anybits?(flag)
    is_refused ? raise(FloatDomainError, "BigDecimal to Float conversion") : number
  end

  # `other` as a BigDecimal, if it is a built-in number.
  def __operand(other)
    case other
    when BigDecimal then other
    when Integer, Float then BigDecimal(other, 0)
    when Rational then BigDecimal(other, [precision, 2 * BigDecimal.double_fig].max)
    end
  end

  def coerce(other) = [__operand(other) || raise(TypeError, "#{other.class} can't be coerced into BigDecimal"), self]

  def <=>(other)
    return __digits_at(other.__scale) <=> other.__digits_at(@__scale) if __near?(other)
    return to_r <=> other if Rational === other && finite?

    number = __operand(other) or return __coerce_and_compare(other)
    return __proxy <=> number.__proxy unless __ordinary? && sign == number.sign
    return (exponent <=> number.exponent) * __direction if exponent != number.exponent

    __aligned(number).first(2).inject(:<=>)
  end

  def ==(other)
    return (self <=> other) == 0 if __operand(other)

    __coercible?(other) && __coerce_and_send(:==, other) ? true : false
  end
  alias === ==
  alias eql? ==

  %i[< <= > >=].each do |operator|
    define_method(operator) do |other|
      __operand(other) ? (self <=> other)&.__send__(operator, 0) || false : __coerce_and_relate(operator, other)
    end
  end

  # Whether both are ordinary, and a few more digits will bring them to one scale.
  def __near?(other) = BigDecimal === other && __ordinary? && other.__ordinary? && (@__scale - other.__scale).abs < 32

  # The digits at `scale`, if that is finer than its own.
  def __digits_at(scale) = scale < @__scale ? @__digits * (10**(@__scale - scale)) : @__digits

  # The digits of both at the finer scale, and that scale.
  def __aligned(other)
    finer = [@__scale, other.__scale].min
    [__digits_at(finer), other.__digits_at(finer), finer]
  end

  INFINITY = allocate.__set(SIGN_POSITIVE_INFINITE, 0, 0)
  NAN = allocate.__set(SIGN_NaN, 0, 0)
end

require "bigdecimal/arithmetic"
require "bigdecimal/text"

module Kernel
  module_function

  def BigDecimal(value, digits = nil, exception: true)
    return BigDecimal.__parse(value) if String === value && digits.nil? && exception == true

    digits &&= Kernel.__to_int(digits)
    Kernel.raise ArgumentError, "negative precision" if digits&.negative?
    Kernel.__converting(exception) { BigDecimal.__from(value, digits) }
  end
end
