class Numeric
  def step(limit = (has_no_limit = true; nil), stride = (has_no_stride = true; 1), **options, &block)
    return __step(limit, stride, false, &block) if block && options.empty? && Integer === stride && stride != 0

    given = [*([limit] unless has_no_limit), *([stride] unless has_no_stride)]
    limit, stride = __step_options(given, options)
    raise ArgumentError, "step can't be 0" if stride == 0
    return __step(limit, stride, false, &block) if block
    unless Numeric === stride && Numeric === (limit || 0)
      return to_enum(:step, limit, stride) { __step_count(limit, stride, false) }
    end

    shown = given.map(&:inspect) + options.map { |name, value| "#{name}: #{value.inspect}" }
    Enumerator::ArithmeticSequence.__new(self, limit, stride, false) do
      "#{inspect}.step#{"(#{shown.join(", ")})" unless shown.empty?}"
    end
  end

  def __step_options(given, options)
    unknown = options.keys - %i[to by]
    raise ArgumentError, "unknown keyword: #{unknown[0].inspect}" unless unknown.empty?
    raise ArgumentError, "to is given twice" if !given.empty? && options.key?(:to)
    raise ArgumentError, "step is given twice" if given.size == 2 && options.key?(:by)

    [given.fetch(0) { options[:to] }, given.fetch(1) { options[:by] } || 1]
  end

  def __ascending?(stride) = Numeric === stride ? stride > 0 : 0 < stride

  def __step(limit, stride, excludes_end, &block)
    is_ascending = __ascending?(stride)
    return __step_floats(limit, stride, excludes_end, &block) if Float === self || Float === limit || Float === stride

    current = self
    until limit && ((is_ascending ? current > limit : current < limit) || (excludes_end && current == limit))
      yield current
      current += stride
    end
    self
  end

  def __step_floats(limit, stride, excludes_end)
    count = __step_count(limit, stride, excludes_end)
    first = to_f
    stride = stride.to_f
    index = 0
    while index < count
      value = index == 0 ? first : (index * stride) + first
      yield limit && (stride > 0 ? value > limit : value < limit) ? limit.to_f : value
      index += 1
    end
    self
  end

  def __step_count(limit, stride, excludes_end)
    is_ascending = __ascending?(stride)
    is_past = !limit.nil? && (is_ascending ? self > limit : self < limit)
    return is_past ? 0 : 1 if stride.infinite?
    return 0 if is_past && (limit.infinite? || infinite?)
    return Float::INFINITY if limit.nil? || (limit.infinite? && self != limit) || (infinite? && self != limit)
    return 0 if infinite?

    turns = (limit - self).quo(stride)
    return [excludes_end ? turns.ceil : turns.floor + 1, 0].max unless Float === turns

    __float_step_count(turns, limit, stride, excludes_end)
  end

  # Rounding may put the last step a little past the limit, or a little short of it.
  def __float_step_count(turns, limit, stride, excludes_end)
    slack = [(abs + limit.abs + (limit - self).abs) / stride.abs * Float::EPSILON, 0.5].min
    return turns < 0 ? 0 : (turns + slack).floor + 1 unless excludes_end
    return 0 if turns <= 0

    count = (turns < 1 ? 0 : (turns - slack).floor) + 1
    following = (count * stride) + self
    has_room = stride > 0 ? following < limit : following > limit
    has_room ? count + 1 : count
  end
end

class Enumerator::ArithmeticSequence
  # The block describes it.
  def initialize(first, last, stride, excludes_end, &description)
    @__first = first
    @__last = last
    @__stride = stride
    @__excludes_end = excludes_end
    @__describe = description
  end

  def begin = @__first
  def end = @__last
  def step = @__stride
  def exclude_end? = @__excludes_end
  def size = __start.__step_count(@__last, @__stride, @__excludes_end)
  def __start = @__first || raise(TypeError, "can't iterate from NilClass")
  def __parts = [@__first, @__last, @__stride, @__excludes_end]
  def ==(other) = Enumerator::ArithmeticSequence === other && __parts == other.__parts
  alias === ==
  alias eql? ==
  def hash = __parts.hash
  def inspect = "(#{@__describe.call})"
  alias to_s inspect

  def last(*count)
    @__last ? to_a.last(*count) : raise(RangeError, "cannot get the last element of endless arithmetic sequence")
  end

  def each(&block)
    __start.__step(@__last, @__stride, @__excludes_end, &block) if block
    self
  end

  # What `list[self]` is.
  def __select_from(list)
    stride = Kernel.__to_int(@__stride)
    low, high = stride > 0 ? [@__first, @__last] : [@__last, @__first]
    low += 1 if stride < 0 && @__excludes_end && low
    range = Range.new(low, high, stride > 0 && @__excludes_end)
    part = list[range]
    if stride.abs > 1 && (part.nil? || range.__span(list.size)[1] > list.size)
      raise RangeError, "#{inspect} out of range"
    end

    (stride > 0 ? part : part&.reverse)&.each_slice(stride.abs)&.map(&:first)
  end
end
