module Comparable
  def ==(other)
    return true if equal?(other)

    order = self <=> other
    !order.nil? && Kernel.__sign(order, self, other) == 0
  end

  def <(other) = Kernel.__sign(self <=> other, self, other) < 0
  def <=(other) = Kernel.__sign(self <=> other, self, other) <= 0
  def >(other) = Kernel.__sign(self <=> other, self, other) > 0
  def >=(other) = Kernel.__sign(self <=> other, self, other) >= 0
  def between?(low, high) = self >= low && self <= high

  def clamp(low, high = (is_range = true; nil))
    if is_range
      raise TypeError, "wrong argument type #{low.class} (expected Range)" unless Range === low
      raise ArgumentError, "cannot clamp with an exclusive range" if low.exclude_end? && low.end

      low, high = low.begin, low.end
    end
    if low && high && Kernel.__sign(low <=> high, low, high) > 0
      raise ArgumentError, "min argument must be less than or equal to max argument"
    end
    return low if low && self < low

    high && self > high ? high : self
  end
end
