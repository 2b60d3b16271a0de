class String
  def self.try_convert(value) = Kernel.__try_str(value)

  def initialize(text = (is_empty = true; nil), encoding: nil, capacity: nil)
    Kernel.__to_int(capacity) if capacity
    __replace(text) unless is_empty
    force_encoding(encoding) if encoding
    self
  end

  def -@
    return frozen? ? self : dup.freeze unless instance_of?(String) && instance_variables.empty?

    __interned
  end
  alias dedup -@

  def %(other) = (values = Kernel.__try_ary(other)) ? Kernel.format(self, *values) : Kernel.format(self, other)
  def chr = self[0, 1]
  def hex = to_i(16)

  def sum(bits = 16)
    bits = Kernel.__to_int(bits)
    bits.between?(1, 63) ? __byte_sum & ((1 << bits) - 1) : __byte_sum
  end

  def crypt(_salt) = raise(NotImplementedError, "dlr does not have crypt(3)")

  def =~(other) = String === other ? raise(TypeError, "wrong argument type String (expected Regexp)") : other =~ self
  def match(pattern, *start, &) = __regexp(pattern).match(self, *start, &)
  def match?(pattern, start = 0) = __regexp(pattern).match?(self, start)

  def __regexp(pattern)
    return pattern if Regexp === pattern

    source = Kernel.__try_str(pattern)
    raise TypeError, "wrong argument type #{Kernel.__describe(pattern)} (expected Regexp)" unless source

    Regexp.new(source)
  end

  def __compare_with_other(other)
    text = Kernel.__try_str(other)
    return self <=> text if text

    order = __unless_recursive(:<=>, other, nil) { other <=> self } if other.respond_to?(:<=>)
    -Kernel.__sign(order, self, other) unless order.nil?
  end
end
