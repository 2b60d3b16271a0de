module Kernel
  module_function

  # `value` as a `kind`, through its method `name`. Nil if it has none, or that returns nil.
  def __try_convert(value, kind, name)
    return value if kind === value

    result = Kernel.__try_send(value, name)[0]
    result.nil? || kind === result ? result : Kernel.__fail_conversion(value, kind, name, result)
  end

  def __convert(value, kind, name)
    return value if kind === value

    result = Kernel.__try_send(value, name).fetch(0) do
      Kernel.raise TypeError, "can't convert #{Kernel.__describe(value)} into #{kind}"
    end
    kind === result ? result : Kernel.__fail_conversion(value, kind, name, result)
  end

  def __fail_conversion(value, kind, name, result)
    from, got = [value, result].map { |object| Kernel.__class_of(object) }
    Kernel.raise TypeError, "can't convert #{from} to #{kind} (#{from}##{name} gives #{got})"
  end

  # Yields, and turns an error into nil unless `exception` is true.
  def __converting(exception)
    return yield if exception == true

    Kernel.raise ArgumentError, "expected true or false as exception: #{exception.inspect}" unless exception == false
    begin
      yield
    rescue StandardError
      nil
    end
  end

  def Integer(value, radix = nil, exception: true)
    return value if Integer === value && radix.nil? && exception == true

    Kernel.__converting(exception) { Kernel.__integer(value, radix && Kernel.__try_send(radix, :to_int)[0]) }
  end

  def __integer(value, radix)
    if radix || String === value
      text = Kernel.__try_str(value) or Kernel.raise ArgumentError, "base specified for non string value"
      return text.__strict_integer(radix || 0) || Kernel.__fail_parsing(text, "Integer")
    end
    Kernel.raise TypeError, "can't convert nil into Integer" if nil.equal?(value)

    exact = Kernel.__converting(false) { Kernel.__try_send(value, :to_int)[0] }
    return exact if Integer === exact

    text = Kernel.__try_str(value)
    text ? Kernel.__integer(text, nil) : Kernel.__convert(value, Integer, :to_i)
  end

  def __fail_parsing(text, kind)
    Kernel.raise ArgumentError, "string#{" for Float" if kind == "Float"} contains null byte" if text.b.include?("\0")
    Kernel.raise ArgumentError, "invalid value for #{kind}(): #{text.inspect}"
  end

  def Float(value, exception: true)
    return value if Float === value && exception == true

    Kernel.__converting(exception) do
      text = Kernel.__try_str(value) unless Numeric === value
      next text.__strict_float || Kernel.__fail_parsing(text, "Float") if text

      Kernel.raise TypeError, "can't convert nil into Float" if nil.equal?(value)

      Kernel.__convert(value, Float, :to_f)
    end
  end

  def Rational(numerator, denominator = (is_single = true; 1), exception: true)
    return Rational.__reduced(numerator, denominator) if Integer === numerator && Integer === denominator && exception

    Kernel.__converting(exception) do
      is_single ? Kernel.__rational(numerator) : Kernel.__rational_part(numerator) / Kernel.__rational_part(denominator)
    end
  end

  def __rational_part(value)
    is_foreign = Numeric === value && !(Float === value) && !(Complex === value && value.imag.eql?(0))
    is_foreign && !value.respond_to?(:to_r) || (Complex === value && is_foreign) ? value : Kernel.__rational(value)
  end

  def __rational(value)
    return value.to_r if Integer === value || Float === value

    Kernel.raise TypeError, "can't convert nil into Rational" if nil.equal?(value)
    unless Numeric === value
      unless Kernel.__responds?(value, :to_r)
        whole = Kernel.__converting(false) { Kernel.__try_convert(value, Integer, :to_int) }
      end
      return whole.to_r if whole

      text = Kernel.__try_str(value)
      return text.__leading_rational(true) || Kernel.__fail_parsing(text, "convert") if text
    end
    Kernel.__convert(value, Rational, :to_r)
  end

  def Complex(real, imaginary = (is_single = true; 0), exception: true)
    Kernel.__converting(exception) do
      real, imaginary = [real, imaginary].map { |part| Kernel.__complex_part(part) }
      next real.real? ? Complex.__new(real, 0) : real if is_single && Numeric === real
      next Kernel.__convert(real, Complex, :to_c) if is_single
      next Complex.rect(real, imaginary) unless Numeric === real && Numeric === imaginary

      real.real? && imaginary.real? ? Complex.__new(real, imaginary) : real + (imaginary * Complex::I)
    end
  end

  def __complex_part(value)
    Kernel.raise TypeError, "can't convert nil into Complex" if nil.equal?(value)
    value = value.__leading_complex(true) || Kernel.__fail_parsing(value, "convert") if String === value
    Complex === value && value.imag.eql?(0) ? value.real : value
  end

  def String(value) = Kernel.__try_str(value) || Kernel.__convert(value, String, :to_s)
  def Array(value) = Kernel.__try_ary(value) || Kernel.__try_convert(value, Array, :to_a) || [value]

  def Pathname(path) = Pathname === path ? path : Pathname.new(path)

  def Hash(value)
    return {} if nil.equal?(value) || [] == value

    Kernel.__try_hash(value) or Kernel.raise TypeError, "can't convert #{Kernel.__class_of(value)} into Hash"
  end
end
