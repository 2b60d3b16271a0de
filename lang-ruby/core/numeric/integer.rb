class Integer
  def self.try_convert(value) = (Kernel.__to_int(value) if value.respond_to?(:to_int))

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
  def succ = self + 1
  alias next succ
  def pred = self - 1
  def even? = self & 1 == 0
  def odd? = self & 1 == 1
  def size = [(bit_length + 63) / 64, 1].max * 8
  def denominator = 1
  def to_r = Rational.__new(self, 1)
  def rationalize(_tolerance = nil) = to_r
  def coerce(other) = Integer === other ? [other, self] : [Float(other), to_f]
  def ceildiv(other) = -(-self).div(other)
  def lcm(other) = self == 0 || other == 0 ? 0 : (self * other).abs / gcd(other)
  def gcdlcm(other) = [gcd(other), lcm(other)]
  def pow(exponent, modulus = nil) = modulus ? __mod_pow(exponent, modulus) : self**exponent
  def allbits?(mask) = self & mask == mask
  def anybits?(mask) = self & mask != 0
  def nobits?(mask) = self & mask == 0

  def chr(encoding = nil)
    String.__character(self, Encoding.find(encoding || (self < 128 ? "US-ASCII" : "BINARY")).__number)
  end

  def [](index, count = nil)
    index, count = index.begin, index.end ? index.size : bit_length if Range === index
    count ? (self >> index) & ((1 << count) - 1) : (index < 0 ? 0 : (self >> index) & 1)
  end

  def __coerce_bits(operator, other)
    raise TypeError, "can't convert Float into Integer for bitwise arithmetic" if Float === other

    __coerce_and_send(operator, other)
  end

  def digits(radix = 10)
    raise ArgumentError, "invalid radix #{radix}" if radix < 2
    raise Math::DomainError, "out of domain" if self < 0

    found = [self % radix]
    rest = self
    found << (rest % radix) while (rest /= radix) > 0
    found
  end

  def floor(places = 0) = places >= 0 ? self : self - (self % (10**-places))
  def ceil(places = 0) = -(-self).floor(places)
  def __round(places, half) = round(places, half:)
  def round(places = 0, half: :up) = places >= 0 ? self : (-places > bit_length ? 0 : to_r.round(places, half:))
end
