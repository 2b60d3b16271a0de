class Range
  def each(&block)
    return to_enum(:each) { size } unless block

    current = self.begin
    last = self.end
    return __each_successor(&block) unless Integer === current && Integer === last

    last -= 1 if exclude_end?
    while current <= last
      yield current
      current += 1
    end
    self
  end

  def __each_successor(&block)
    current = self.begin
    raise TypeError, "can't iterate from #{current.class}" unless current.respond_to?(:succ)
    return current.upto(self.end, exclude_end?, &block) && self if String === current && self.end
    if Symbol === current && self.end
      return current.to_s.upto(self.end.to_s, exclude_end?) { |name| yield name.to_sym } && self
    end

    while (order = self.end.nil? ? -1 : current <=> self.end) && order < 0
      yield current
      current = current.succ
    end
    yield current if order == 0 && !exclude_end?
    self
  end

  def map
    return __enumerator(:map) unless block_given?

    results = []
    each { |value| results << yield(value) }
    results
  end
  alias collect map

  def reverse_each(&block)
    return __enumerator(:reverse_each) unless block
    raise TypeError, "can't iterate from NilClass" if self.end.nil?
    return super unless Integer === self.end && (self.begin.nil? || Integer === self.begin)

    __last_integer.__step(self.begin, -1, false, &block)
    self
  end

  def step(stride = 1, &block)
    raise ArgumentError, "step can't be 0" if stride == 0

    if Numeric === self.begin && Numeric === stride
      return __progression(stride) unless block

      self.begin.__step(self.end, stride, exclude_end?, &block)
    elsif !block then return to_enum(:step, stride)
    elsif Integer === stride && self.begin.respond_to?(:succ)
      each_with_index { |value, index| yield value if index % stride == 0 }
    else Enumerator.produce(self.begin) { |value| value + stride }.each { |value| cover?(value) ? yield(value) : break }
    end
    self
  end
  alias % step

  def __progression(stride)
    Enumerator::ArithmeticSequence.__new(self.begin, self.end, stride, exclude_end?, "((#{inspect}).step(#{stride}))")
  end

  def __integers? = Integer === self.begin && Integer === self.end
  def __last_integer = exclude_end? ? self.end - 1 : self.end

  def size
    return [__last_integer - self.begin + 1, 0].max if __integers?
    return self.begin.__step_count(self.end, 1, exclude_end?) if Integer === self.begin
    raise TypeError, "can't iterate from #{self.begin.class}" unless self.begin.respond_to?(:succ)
  end

  def count(*args, &block)
    return super if block || !args.empty?
    return Float::INFINITY if self.begin.nil? || self.end.nil?

    __integers? ? size : super
  end

  def sum(initial = 0, &block) = __integers? && !block ? initial + (size * (self.begin + __last_integer) / 2) : super

  def to_a
    raise RangeError, "cannot convert endless range to an array" if self.end.nil?

    items = []
    each { |value| items << value }
    items
  end
  alias entries to_a
  def to_set(&) = Set.new(to_a, &)

  def first(*count)
    raise RangeError, "cannot get the first element of beginless range" if self.begin.nil?

    count.empty? ? self.begin : take(*count)
  end

  def last(*count)
    raise RangeError, "cannot get the last element of endless range" if self.end.nil?

    count.empty? ? self.end : to_a.last(*count)
  end

  def __empty? = !self.begin.nil? && !self.end.nil? && (self.begin <=> self.end) >= (exclude_end? ? 0 : 1)

  def min(count = nil, &block)
    raise RangeError, "cannot get the minimum of beginless range" if self.begin.nil?
    raise RangeError, "cannot get the minimum of endless range with custom comparison method" if block && self.end.nil?
    return super if block

    count ? first(count) : (self.begin unless __empty?)
  end

  def max(count = nil, &block)
    raise RangeError, "cannot get the maximum of endless range" if self.end.nil?
    return reverse_each.first(count) if count && !block && Integer === self.end
    return super if block || count || (exclude_end? && !(Numeric === self.end))
    return if __empty?
    raise TypeError, "cannot exclude non Integer end value" if exclude_end? && !(Integer === self.end)

    exclude_end? ? self.end - 1 : self.end
  end

  def minmax(&) = [min(&), max(&)]

  def ===(value)
    return false unless self.begin.nil? || ((order = self.begin <=> value) && order <= 0)
    return true if self.end.nil?

    (order = value <=> self.end) ? order < (exclude_end? ? 0 : 1) : false
  end

  def cover?(other)
    return self === other unless Range === other
    return false if other.__empty? || (other.begin.nil? ? !self.begin.nil? : !(self === other.begin))
    return self.end.nil? && (other.exclude_end? || !exclude_end?) if other.end.nil?
    return true if self.end.nil?

    self === other.end || (other.exclude_end? && (other.end == self.end || (other.__integers? && self === other.max)))
  end

  def include?(value) = String === self.begin && String === self.end ? super : self === value
  alias member? include?

  def overlap?(other)
    raise TypeError, "wrong argument type #{other.class} (expected Range)" unless Range === other

    return false if __empty? || other.__empty?

    (self.begin.nil? && other.begin.nil?) || self === other.begin || other === self.begin
  end

  def __is_past?(verdict)
    return verdict <= 0 if Numeric === verdict
    return verdict if !verdict || verdict == true

    raise TypeError, "wrong argument type #{verdict.class} (must be numeric, true, false or nil)"
  end

  def __reach(start, distance)
    distance *= 2 until yield start + distance
    start + distance
  end

  # Doubles are in the order of their bits.
  def __bsearch_floats
    low, high = [self.begin || -Float::INFINITY, self.end || Float::INFINITY].map do |bound|
      Float.__bits(bound.abs, 8) * (bound <=> 0)
    end
    float = ->(bits) { Float.__from_bits(bits.abs, 8) * (bits < 0 ? -1 : 1) }
    Range.new(low, high, exclude_end?).bsearch { |bits| yield float.call(bits) }&.then(&float)
  end

  def bsearch(&block)
    return to_enum(:bsearch) unless block
    return __bsearch_floats(&block) if Float === self.begin || Float === self.end
    unless [self.begin, self.end].compact.all?(Integer)
      raise TypeError, "can't do binary search for #{self.begin.class}"
    end

    low = self.begin || __reach(self.end, -1) { |value| !__is_past?(yield(value)) }
    high = self.end ? __last_integer : __reach(low, 1) { |value| __is_past?(yield(value)) }
    found = nil
    while low <= high
      middle = (low + high) / 2
      verdict = yield middle
      return middle if verdict == 0

      found = middle if verdict == true
      __is_past?(verdict) ? high = middle - 1 : low = middle + 1
    end
    found
  end

  def __parts = [self.begin, self.end, exclude_end?]
  def ==(other) = Range === other && __parts == other.__parts
  def eql?(other) = Range === other && __parts.eql?(other.__parts)
  def hash = __parts.hash
  def to_s = "#{self.begin}#{exclude_end? ? "..." : ".."}#{self.end}"

  def inspect
    bounds = [self.begin, self.end]
    first, last = bounds.map { |bound| bound.inspect if !bound.nil? || bounds.all?(nil) }
    "#{first}#{exclude_end? ? "..." : ".."}#{last}"
  end
end
