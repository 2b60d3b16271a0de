module Enumerable
  def to_a(*args, **options)
    items = []
    each(*args, **options) { |item| items << item }
    items
  end
  alias entries to_a

  def to_set(kind = Set, *args, &)
    Kernel.__warn_deprecated("passing arguments to Enumerable#to_set is deprecated") unless kind.equal?(Set)
    kind.new(self, *args, &)
  end

  def lazy = Enumerator::Lazy.__from(self)

  def to_h(*args)
    table = {}
    each(*args) { |*values| table.__store_pair(block_given? ? yield(*values) : __item(values)) }
    table
  end

  def map
    return __enumerator(:map) unless block_given?

    results = []
    each { |*values| results << yield(*values) }
    results
  end
  alias collect map

  def flat_map
    return __enumerator(:flat_map) unless block_given?

    results = []
    each do |*values|
      result = yield(*values)
      (parts = Kernel.__try_ary(result)) ? results.__append(parts) : results << result
    end
    results
  end
  alias collect_concat flat_map

  def filter_map
    return __enumerator(:filter_map) unless block_given?

    results = []
    each { |*values| (result = yield(*values)) && (results << result) }
    results
  end

  def each_entry(*args)
    return __enumerator(:each_entry, *args) unless block_given?

    each(*args) { |item| yield item }
    self
  end

  def each_with_index(*args)
    return __enumerator(:each_with_index, *args) unless block_given?

    index = -1
    each(*args) { |item| yield item, index += 1 }
    self
  end

  def each_with_object(memo)
    return __enumerator(:each_with_object, memo) unless block_given?

    each { |item| yield item, memo }
    memo
  end

  def reverse_each(&block)
    return __enumerator(:reverse_each) unless block

    to_a.reverse_each(&block)
    self
  end

  def cycle(count = nil, &block)
    return to_enum(:cycle, count) { __cycle_size(count) } unless block

    left = count.nil? ? Float::INFINITY : Kernel.__to_int(count)
    items = Array === self ? self : []
    each { |item| yield (items << item).last } if !equal?(items) && (left -= 1) >= 0
    items.each(&block) while !items.empty? && (left -= 1) >= 0
    nil
  end

  def __cycle_size(count)
    length = size if respond_to?(:size)
    length && (length == 0 ? 0 : length * (count ? [Kernel.__to_int(count), 0].max : Float::INFINITY))
  end

  def inject(total = (is_empty = true; nil), operator = nil)
    __ignore_block if operator && block_given? && $VERBOSE
    unless block_given? || operator
      raise ArgumentError, "wrong number of arguments (given 0, expected 1..2)" if is_empty

      operator, total, is_empty = total, nil, true
    end
    each do |item|
      if is_empty
        total, is_empty = item, false
      else
        total = operator ? total.__send__(operator, item) : yield(total, item)
      end
    end
    total
  end
  alias reduce inject

  # Floats are added with Neumaier's compensation for rounding error.
  def sum(total = 0)
    error = 0.0
    each do |item|
      item = yield item if block_given?
      next_total = total + item
      error += next_total.__lost_adding(total, item) if Float === next_total
      total = next_total
    end
    Float === total ? total + error : total
  end

  # An Array, or an Enumerator, of what `zip` takes from `other`.
  def __zipped(other)
    Kernel.__try_ary(other) || (other.to_enum(:each) if other.respond_to?(:each)) or
      raise TypeError, "wrong argument type #{other.class} (must respond to :each)"
  end

  def zip(*others)
    others = others.map { |other| __zipped(other) }
    rows = [] unless block_given?
    each_with_index do |item, index|
      row = [item]
      others.each { |other| row << (Array === other ? other[index] : other.__next_or_nil) }
      rows ? rows << row : yield(row)
    end
    rows
  end

  def chain(*others) = Enumerator::Chain.new(self, *others)
end
