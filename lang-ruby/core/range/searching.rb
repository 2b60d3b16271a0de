class Range
  def min(count = nil, &block)
    raise RangeError, "cannot get the minimum of beginless range" if self.begin.nil?
    raise RangeError, "cannot get the minimum of endless range with custom comparison method" if block && self.end.nil?
    return super if block

    count ? first(count) : (self.begin unless __empty?)
  end

  def max(count = nil, &block)
    raise RangeError, "cannot get the maximum of endless range" if self.end.nil?
    return reverse_each.first(count) if count && !block && Integer === self.end

    if block || count || (exclude_end? && !(Numeric === self.end))
      raise RangeError, "cannot get the maximum of beginless range with custom comparison method" if self.begin.nil?

      return super
    end
    __empty? ? nil : (exclude_end? ? __before_end : self.end)
  end

  def __before_end
    raise TypeError, "cannot exclude non Integer end value" unless Integer === self.end
    raise TypeError, "cannot exclude end value with non Integer begin value" unless Integer === (self.begin || 0)

    self.end - 1
  end

  def minmax(&block) = block ? super : [__send__(:min), __send__(:max)]

  def bsearch(&block)
    bounds = [self.begin, self.end].compact
    is_float = bounds.any?(Float) && bounds.all?(Numeric)
    unless is_float || (bounds.any? && bounds.all?(Integer))
      raise TypeError, "can't do binary search for #{self.begin.class}"
    end
    return to_enum(:bsearch) unless block

    is_float ? __bsearch_floats(&block) : __bsearch_integers(&block)
  end

  def __bsearch_integers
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

  # Doubles are in the order of their bits.
  def __bsearch_floats
    low, high = [self.begin || -Float::INFINITY, self.end || Float::INFINITY].map do |bound|
      Float.__bits(bound.abs) * (bound <=> 0)
    end
    float = ->(bits) { Float.__from_bits(bits.abs) * (bits < 0 ? -1 : 1) }
    Range.new(low, high, exclude_end?).bsearch { |bits| yield float.call(bits) }&.then(&float)
  end

  def __is_past?(verdict)
    return verdict <= 0 if Numeric === verdict
    return verdict if !verdict || verdict == true

    raise TypeError, "wrong argument type #{verdict.class} (must be numeric, true, false or nil)"
  end

  # Goes twice as far from `start` each time, until the block is true.
  def __reach(start, distance)
    distance *= 2 until yield start + distance
    start + distance
  end
end
