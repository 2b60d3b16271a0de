class Integer
  def self.try_convert(value) = Kernel.__try_convert(value, Integer, :to_int)

  def times
    return to_enum(:times) { self < 0 ? 0 : self } unless block_given?

    index = 0
    while index < self
      yield index
      index += 1
    end
    self
  end

  def upto(limit)
    return to_enum(:upto, limit) { __step_count(limit, 1, false) } unless block_given?

    current = self
    while current <= limit
      yield current
      current += 1
    end
    self
  end

  def downto(limit)
    return to_enum(:downto, limit) { __step_count(limit, -1, false) } unless block_given?

    current = self
    while current >= limit
      yield current
      current -= 1
    end
    self
  end

  def integer? = true
  def zero? = self == 0
  def succ = self + 1
  alias next succ
  def pred = self - 1
  def even? = self & 1 == 0
  def odd? = self & 1 == 1
  def size = bit_length < 64 ? 8 : (abs.bit_length + 7) / 8
  def denominator = 1
  def to_r = Rational.__new(self, 1)
  def rationalize(_tolerance = nil) = to_r
  def coerce(other) = Integer === other ? [other, self] : [Float(other), to_f]
  def div(other) = Integer === other ? self / other : (Numeric === other ? super : __coerce_and_send(:div, other))

  def divmod(other)
    return [self / other, self % other] if Integer === other

    Float === other ? to_f.divmod(other) : __coerce_and_send(:divmod, other)
  end

  def ceildiv(other) = -div(0 - other)
  def lcm(other) = gcd(other).then { |divisor| divisor == 0 ? 0 : (self * other).abs / divisor }
  def gcdlcm(other) = [gcd(other), lcm(other)]

  def pow(exponent, modulus = (is_plain = true; nil))
    return self**exponent if is_plain
    return __mod_pow(exponent, modulus) if Integer === exponent && Integer === modulus

    culprit = Integer === exponent ? "all arguments are integers" : "a 1st argument is integer"
    raise TypeError, "Integer#pow() 2nd argument not allowed unless #{culprit}"
  end

  def allbits?(mask) = ~self & Kernel.__to_int(mask) == 0
  def anybits?(mask) = self & Kernel.__to_int(mask) != 0
  def nobits?(mask) = self & Kernel.__to_int(mask) == 0

  def chr(encoding = nil)
    encoding ||= self < 128 ? Encoding::US_ASCII : (self > 255 && Encoding.default_internal) || Encoding::BINARY
    String.__character(self, encoding)
  end

  def [](index, count = nil)
    return __bits(index) if Range === index

    index = Kernel.__to_int(index)
    return index < 0 ? 0 : (self >> index) & 1 unless count

    count < 0 ? self >> index : (self >> index) & ((1 << count) - 1)
  end

  def __bits(range)
    first, last = [range.begin, range.end].map { |bound| bound && Kernel.__to_int(bound) }
    return self >> first if last.nil? || (first && last < first)

    count = last - (first || 0) + (range.exclude_end? ? 0 : 1)
    return self[first, count] if first

    self[0, count] == 0 ? 0 : raise(ArgumentError, "The beginless range for Integer#[] results in infinity")
  end

  def __coerce_bits(operator, other)
    raise TypeError, "can't convert Float into Integer for bitwise arithmetic" if Float === other

    __coerce_and_send(operator, other)
  end

  def digits(radix = 10)
    radix = Kernel.__to_int(radix)
    raise ArgumentError, "negative radix" if radix < 0
    raise ArgumentError, "invalid radix #{radix}" if radix < 2
    raise Math::DomainError, "out of domain" if self < 0
    # Dividing a long number again and again would take quadratic time.
    return to_s(radix).reverse.chars.map { |digit| digit.to_i(radix) } if radix <= 36 && bit_length > 512

    found = [self % radix]
    rest = self
    found << (rest % radix) while (rest /= radix) > 0
    found
  end

  def floor(places = 0)
    places = __places(places)
    return self if places >= 0

    self >= 0 && -places > bit_length ? 0 : self - (self % (10**-places))
  end

  def ceil(places = 0) = -(-self).floor(places)
  def truncate(places = 0) = self < 0 ? ceil(places) : floor(places)
  def __round(places, half) = round(places, half:)

  def round(places = 0, half: nil)
    return self if places.equal?(0) && half.nil?

    half = __tie(half)
    places = __places(places)
    places >= 0 ? self : (-places > bit_length ? 0 : __rounded_quotient(10**-places, half) * (10**-places))
  end

  # The whole number that is nearest to `self / divisor`, which is positive.
  def __rounded_quotient(divisor, half)
    whole, rest = abs.divmod(divisor)
    order = 2 * rest <=> divisor
    whole += 1 if order > 0 || (order == 0 && (half == :even ? whole.odd? : half == :up))
    self < 0 ? -whole : whole
  end

  def __places(count)
    raise RangeError, "float #{count} out of range of integer" if Float === count && !count.finite?

    count = Kernel.__to_index(count)
    unless count.bit_length < 32
      raise RangeError, "integer #{count} too #{count < 0 ? "small" : "big"} to convert to 'int'"
    end

    count
  end
end
