module Kernel
  module_function

  def Integer(value, radix = nil, exception: true)
    return value if Integer === value && radix.nil?

    if (text = Kernel.__try_str(value))
      text.__strict_integer(radix) or Kernel.raise ArgumentError, "invalid value for Integer(): #{text.inspect}"
    elsif radix
      Kernel.raise ArgumentError, "base specified for non string value"
    elsif value.respond_to?(:to_int) || (!value.nil? && value.respond_to?(:to_i))
      Kernel.__to_int(value.respond_to?(:to_int) ? value : value.to_i)
    else
      Kernel.raise TypeError, "can't convert #{Kernel.__describe(value)} into Integer"
    end
  rescue ArgumentError, TypeError, FloatDomainError
    Kernel.raise if exception
  end

  def Float(value, exception: true)
    return value if Float === value

    if (text = Kernel.__try_str(value))
      text.__strict_float || (text.match?(/\A\s*[-+]?0x/i) && text.__strict_integer(16)&.to_f) or
        Kernel.raise ArgumentError, "invalid value for Float(): #{text.inspect}"
    elsif !value.nil? && value.respond_to?(:to_f)
      value.to_f
    else
      Kernel.raise TypeError, "can't convert #{Kernel.__describe(value)} into Float"
    end
  rescue ArgumentError, TypeError
    Kernel.raise if exception
  end

  def Rational(numerator, denominator = 1)
    return Rational.__reduced(numerator, denominator) if Integer === numerator && Integer === denominator

    parts = [numerator, denominator].map do |part|
      is_convertible = part&.respond_to?(:to_r)
      Kernel.raise TypeError, "can't convert #{Kernel.__describe(part)} into Rational" unless is_convertible
      if String === part && !part.match?(%r{\A\s*[-+]?[\d_]+(\.\d+)?(e[-+]?\d+)?(/[\d_]+)?\s*\z}i)
        Kernel.raise ArgumentError, "invalid value for convert(): #{part.inspect}"
      end
      part.to_r
    end
    parts[0] / parts[1]
  end

  def Complex(real, imaginary = 0)
    [real, imaginary].each do |part|
      Kernel.raise TypeError, "can't convert #{Kernel.__describe(part)} into Complex" unless Numeric === part
    end
    real.real? && imaginary.real? ? Complex.__new(real, imaginary) : real + (imaginary * Complex::I)
  end

  def String(value) = Kernel.__try_str(value) || value.to_s
  def Array(value) = Kernel.__try_ary(value) || (value.respond_to?(:to_a) && value.to_a) || [value]

  def Hash(value)
    return {} if value.nil? || value == []

    Kernel.__try_hash(value) or Kernel.raise TypeError, "can't convert #{value.class} into Hash"
  end
end
