class Range
  def initialize_copy(_original) = instance_of?(Range) ? __freeze : self
  def __integers? = Integer === self.begin && Integer === self.end
  def __last_integer = exclude_end? ? self.end - 1 : self.end
  def __bounded? = !self.begin.nil? && !self.end.nil?

  def __empty?
    return false unless __bounded?

    order = self.begin <=> self.end
    order.nil? || Kernel.__sign(order, self.begin, self.end) >= (exclude_end? ? 0 : 1)
  end

  def __covers?(value)
    return false unless self.begin.nil? || ((order = self.begin <=> value) && order <= 0)
    return true if self.end.nil?

    (order = value <=> self.end) ? order < (exclude_end? ? 0 : 1) : false
  end
  alias === __covers?

  def cover?(other)
    return __covers?(other) unless Range === other
    return false if other.__empty? || (other.begin.nil? ? !self.begin.nil? : !__covers?(other.begin))
    return self.end.nil? && (other.exclude_end? || !exclude_end?) if other.end.nil?
    return true if self.end.nil? || __covers?(other.end)

    other.exclude_end? && (other.end == self.end || __covers_last_of?(other))
  end

  def __covers_last_of?(other)
    __covers?(other.max)
  rescue TypeError
    false
  end

  def include?(value)
    return __covers?(value) if Numeric === self.begin || Numeric === self.end
    return __covers?(value) if Time === self.begin || Time === self.end
    return __covers?(value) if self.begin.respond_to?(:to_int) || self.end.respond_to?(:to_int)
    raise TypeError, "cannot determine inclusion in beginless/endless ranges" unless __bounded?
    return super unless String === self.begin && String === self.end

    text = Kernel.__try_str(value) or return false
    [self.begin, self.end].all? { |bound| bound.bytesize == 1 } ? text.bytesize == 1 && __covers?(text) : super(text)
  end
  alias member? include?

  def overlap?(other)
    raise TypeError, "wrong argument type #{other.class} (expected Range)" unless Range === other
    return false if __empty? || other.__empty?
    return self.end.nil? || other.end.nil? || !(self.end <=> other.end).nil? if self.begin.nil? && other.begin.nil?

    (!other.begin.nil? && __covers?(other.begin)) || (!self.begin.nil? && other.__covers?(self.begin))
  end

  def __parts = [self.begin, self.end, exclude_end?]
  def ==(other) = Range === other && __parts == other.__parts
  def eql?(other) = Range === other && __parts.eql?(other.__parts)
  def hash = __parts.hash
  def __dots = exclude_end? ? "..." : ".."
  def to_s = "#{self.begin}#{__dots}#{self.end}"

  def inspect
    __unless_recursive(:inspect, nil, "(... #{__dots} ...)") do
      bounds = [self.begin, self.end]
      first, last = bounds.map { |bound| Kernel.__inspect(bound) if !bound.nil? || bounds.all?(nil) }
      "#{first}#{__dots}#{last}"
    end
  end
end
