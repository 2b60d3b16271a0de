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

  def __check_iterable
    raise TypeError, "can't iterate from #{self.begin.class}" unless self.begin.respond_to?(:succ)
  end

  def __each_successor(&block)
    __check_iterable
    current = self.begin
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
    return to_enum(:reverse_each) { __reverse_size } unless block
    raise TypeError, "can't iterate from NilClass" if self.end.nil?
    return super unless Integer === self.end && (self.begin.nil? || Integer === self.begin)

    __last_integer.__step(self.begin, -1, false, &block)
    self
  end

  def __reverse_size
    return Float::INFINITY if self.begin.nil? && Integer === self.end
    if self.end.nil? || self.begin.nil? || (Integer === self.begin && !(Integer === self.end))
      raise TypeError, "can't iterate from #{(Integer === self.begin && self.end ? self.begin : self.end).class}"
    end

    size
  end

  def step(stride = (is_default = true; 1), &block)
    if is_default && !(Numeric === self.begin || __textual? || (self.begin.nil? && Numeric === self.end))
      raise ArgumentError, "step is required for non-numeric ranges"
    end

    block ? __step(stride, &block) : __stepper(:step, *([stride] unless is_default))
  end

  def %(other, &block) = block ? __step(other, &block) : __stepper(:%, other)
  def __textual? = String === self.begin || Symbol === self.begin

  def __stepper(name, *given)
    stride = given.fetch(0, 1)
    raise ArgumentError, "step can't be 0" if (Numeric === self.begin || __textual?) && stride == 0

    bounds = [self.begin, self.end].compact
    if Numeric === stride && !bounds.empty? && bounds.all?(Numeric)
      return Enumerator::ArithmeticSequence.__new(self.begin, self.end, stride, exclude_end?) do
        "(#{inspect}).#{name}#{"(#{stride.inspect})" unless given.empty?}"
      end
    end
    raise ArgumentError, "#step for non-numeric beginless ranges is meaningless" if self.begin.nil?

    to_enum(name, *given)
  end

  def __step(stride, &block)
    raise ArgumentError, "#step iteration for beginless ranges is meaningless" if self.begin.nil?

    if Numeric === self.begin && Numeric === stride
      stride == 0 ? raise(ArgumentError, "step can't be 0") : self.begin.__step(self.end, stride, exclude_end?, &block)
    elsif __textual? && Integer === stride
      raise ArgumentError, "step can't be #{stride == 0 ? "0" : "negative"}" if stride <= 0

      each_with_index { |value, index| yield value if index % stride == 0 }
    else
      __add_repeatedly(stride, &block)
    end
    self
  end

  def __add_repeatedly(stride)
    current = self.begin
    (yield current; current += stride) while self.end.nil?

    direction = current <=> self.end
    return (yield current unless exclude_end?) if direction == 0
    return unless direction == (current <=> current + stride)

    while (order = current <=> self.end) == direction
      yield current
      current += stride
    end
    yield current if order == 0 && !exclude_end?
  end

  def size
    return [__last_integer - self.begin + 1, 0].max if __integers?
    return self.begin.__step_count(self.end, 1, exclude_end?) if Integer === self.begin && Numeric === (self.end || 0)

    __check_iterable
  end

  def count(*args, &block)
    return super if block || !args.empty?
    return Float::INFINITY unless __bounded?

    __integers? ? size : super
  end

  def sum(initial = 0, &block)
    __integers? && Integer === initial && !block ? initial + (size * (self.begin + __last_integer) / 2) : super
  end

  def to_a
    raise RangeError, "cannot convert endless range to an array" if self.end.nil?

    items = []
    each { |value| items << value }
    items
  end
  alias entries to_a
  def to_set(...) = self.end.nil? ? raise(RangeError, "cannot convert endless range to a set") : super

  def first(*count)
    raise RangeError, "cannot get the first element of beginless range" if self.begin.nil?

    count.empty? ? self.begin : take(*count)
  end

  def last(*count)
    raise RangeError, "cannot get the last element of endless range" if self.end.nil?
    return self.end if count.empty?

    __integers? ? reverse_each.first(__checked_count(count[0], "take")).reverse : to_a.last(*count)
  end
end
