class Array
  def initialize(count = (is_empty = true; 0), fill = (is_unfilled = true; nil), &block)
    Kernel.__warn_verbosely("given block not used") if is_empty && block
    other = Kernel.__try_ary(count) if is_unfilled && !(Integer === count)
    return __replace(other) if other
    return __refill(count, fill) unless block

    Kernel.__warn_here("block supersedes default value argument") unless is_unfilled
    count = Kernel.__to_index(count)
    __refill(count < 0 ? count : 0, nil)
    count.times { |index| __put(index, yield(index)) }
    self
  end

  def __generate
    count = __size
    index = 0
    while index < count
      __put(index, yield(index))
      index += 1
    end
    self
  end

  def each
    return __enumerator(:each) unless block_given?

    index = 0
    while index < __size
      yield __at(index)
      index += 1
    end
    self
  end

  def each_index
    return __enumerator(:each_index) unless block_given?

    index = 0
    while index < __size
      yield index
      index += 1
    end
    self
  end

  def each_with_index
    return __enumerator(:each_with_index) unless block_given?

    index = 0
    while index < __size
      yield __at(index), index
      index += 1
    end
    self
  end

  def reverse_each
    return __enumerator(:reverse_each) unless block_given?

    index = __size
    while index > 0
      yield __at(index -= 1)
      index = __size if index > __size
    end
    self
  end

  def map
    return __enumerator(:map) unless block_given?

    results = []
    index = 0
    while index < __size
      results.__push(yield(__at(index)))
      index += 1
    end
    results
  end
  alias collect map

  def map!
    return __enumerator(:map!) unless block_given?

    __check_frozen
    each_index { |index| __put(index, yield(__at(index))) }
  end
  alias collect! map!

  def select
    return __enumerator(:select) unless block_given?

    kept = []
    index = -1
    while (index += 1) < __size
      item = __at(index)
      kept.__push(item) if yield item
    end
    kept
  end
  alias filter select
  alias __select select

  def reject = block_given? ? __select { |item| !yield(item) } : __enumerator(:reject)
  def uniq = block_given? ? super : __distinct
  def tally(counts = {}) = __tally(Kernel.__to_hash(counts))

  def inject(total = (is_empty = true; nil), operator = nil)
    unless block_given? && operator.nil? && instance_of?(Array)
      sum = __plain_sum(operator ? total : 0) if :+.equal?(operator || total) && !block_given? && !empty?
      return sum if Integer === sum

      return is_empty ? super() : (operator ? super : super(total))
    end

    total = __at(0) if is_empty
    index = is_empty ? 0 : -1
    total = yield total, __at(index) while (index += 1) < __size
    total
  end
  alias reduce inject

  def sum(total = 0)
    return __plain_sum(total) || super unless block_given?

    error = 0.0
    index = -1
    while (index += 1) < __size
      term = yield __at(index)
      next_total = total + term
      error += next_total.__lost_adding(total, term) if Float === next_total
      total = next_total
    end
    Float === total ? total + error : total
  end

  def select! = block_given? ? __remove_where { |item| !yield(item) } : __enumerator(:select!)
  alias filter! select!
  def reject!(&block) = block ? __remove_where(&block) : __enumerator(:reject!)
  def keep_if(&block) = block ? select!(&block) || self : __enumerator(:keep_if)
  def delete_if(&block) = block ? reject!(&block) || self : __enumerator(:delete_if)

  # What the block has rejected is removed even if it then raises or breaks.
  def __remove_where
    __check_frozen
    kept = index = 0
    while index < __size
      item = __at(index)
      __put((kept += 1) - 1, item) unless yield item
      index += 1
    end
    self if kept < index
  ensure
    __put(kept, index - kept, []) if kept && kept < index
  end

  def rfind(if_none = nil)
    return to_enum(:rfind, if_none) unless block_given?

    reverse_each { |item| return item if yield item }
    if_none&.call
  end

  def compact! = __keep_only(compact)
  def uniq!(&) = __check_frozen || __keep_only(uniq(&))
  def sort!(&) = __replace(sort(&))
  def sort_by!(&block) = block ? __replace(sort_by(&block)) : __enumerator(:sort_by!)

  def __keep_only(kept)
    __check_frozen
    __replace(kept) unless kept.size == __size
  end

  def min(count = nil, &block) = block ? super : (count ? __first_in_order(count, 1) : __foremost(1))
  def max(count = nil, &block) = block ? super : (count ? __first_in_order(count, -1) : __foremost(-1))

  def __first_in_order(count, direction)
    count = Kernel.__to_index(count)
    raise ArgumentError, "negative size (#{count})" if count < 0

    sorted = __contenders(count, direction).sort
    (direction > 0 ? sorted : sorted.reverse!).first(count)
  end

  def any?(pattern = (is_plain = true; nil))
    __ignore_block if !is_plain && block_given?
    index = -1
    while (index += 1) < __size
      return true if is_plain ? (block_given? ? yield(__at(index)) : __at(index)) : pattern === __at(index)
    end
    false
  end

  def all?(pattern = (is_plain = true; nil))
    __ignore_block if !is_plain && block_given?
    index = -1
    while (index += 1) < __size
      return false unless is_plain ? (block_given? ? yield(__at(index)) : __at(index)) : pattern === __at(index)
    end
    true
  end

  def count(wanted = (is_plain = true; nil))
    __ignore_block if !is_plain && block_given?
    return is_plain ? __size : __count(wanted) unless is_plain && block_given?

    total = 0
    index = -1
    (total += 1 if yield __at(index)) while (index += 1) < __size
    total
  end

  def find(if_none = nil)
    return to_enum(:find, if_none) unless block_given?

    index = -1
    while (index += 1) < __size
      item = __at(index)
      return item if yield item
    end
    if_none&.call
  end
  alias detect find

  def find_index(wanted = (is_plain = true; nil))
    return to_enum(:find_index) if is_plain && !block_given?

    __ignore_block if !is_plain && block_given?
    return __index(wanted) unless is_plain

    index = 0
    while index < __size
      return index if yield __at(index)

      index += 1
    end
    nil
  end
  alias index find_index

  def rindex(wanted = (is_plain = true; nil))
    return to_enum(:rindex) if is_plain && !block_given?

    __ignore_block if !is_plain && block_given?
    index = __size
    while (index = [index, __size].min - 1) >= 0
      return index if is_plain ? yield(__at(index)) : __at(index) == wanted
    end
    nil
  end

  def bsearch(&block) = block ? bsearch_index(&block)&.then { |index| __at(index) } : to_enum(:bsearch)

  def bsearch_index
    block_given? ? (0...__size).__bsearch_integers { |index| yield __at(index) } : to_enum(:bsearch_index)
  end

  def fill(*args)
    return __check_frozen || __fill(0, __size, args[0]) if args.size == 1 && !block_given?

    allowed = block_given? ? 0..2 : 1..3
    unless allowed.cover?(args.size)
      raise ArgumentError, "wrong number of arguments (given #{args.size}, expected #{allowed})"
    end

    __check_frozen
    value = args.shift unless block_given?
    positions = __filled(*args)
    return __fill(positions.begin, [positions.end, 0].max, value) unless block_given?

    positions.each { |index| __put(index, yield(index)) }
    self
  end

  # The positions that `fill` sets.
  def __filled(start = nil, count = (is_open = true; nil))
    start, count = start.__span(__size) if Range === start && is_open
    start = start.nil? ? 0 : Kernel.__to_index(start)
    start = [start + __size, 0].max if start < 0
    stop = count.nil? ? __size : start + Kernel.__to_index(count)
    stop >= 1 << 60 ? raise(ArgumentError, "argument too big") : start...stop
  end
end
