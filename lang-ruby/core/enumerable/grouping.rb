module Enumerable
  def partition
    return __enumerator(:partition) unless block_given?

    chosen = []
    others = []
    each { |item| (yield(item) ? chosen : others) << item }
    [chosen, others]
  end

  def group_by
    return __enumerator(:group_by) unless block_given?

    groups = {}
    each { |item| (groups[yield item] ||= []) << item }
    groups
  end

  def tally(counts = {})
    counts = Kernel.__to_hash(counts)
    counts.__check_frozen
    each do |item|
      count = counts.__lookup(item, 0)
      raise TypeError, "wrong argument type #{count.class} (expected Integer)" unless Integer === count

      counts[item] = count + 1
    end
    counts
  end

  def each_slice(length)
    length = Kernel.__to_int(length)
    raise ArgumentError, "invalid slice size" if length <= 0
    return to_enum(:each_slice, length) { size&.ceildiv(length) if respond_to?(:size) } unless block_given?

    slice = []
    each do |item|
      next if (slice << item).size < length

      full, slice = slice, []
      yield full
    end
    yield slice unless slice.empty?
    self
  end

  def each_cons(length)
    length = Kernel.__to_int(length)
    raise ArgumentError, "invalid size" if length <= 0
    return to_enum(:each_cons, length) { [size - length + 1, 0].max if respond_to?(:size) && size } unless block_given?

    window = []
    each do |item|
      window.shift if window.size == length
      yield window.__plain_copy if (window << item).size == length
    end
    self
  end

  def slice_when
    raise ArgumentError, "tried to create Proc object without a block" unless block_given?

    Enumerator.new do |out|
      slice = []
      each do |item|
        if !slice.empty? && yield(slice.last, item)
          out << slice
          slice = []
        end
        slice << item
      end
      out << slice unless slice.empty?
    end
  end

  def chunk_while(&block)
    raise ArgumentError, "no block given" unless block

    slice_when { |before, after| !yield(before, after) }
  end

  # What `slice_before` and `slice_after` ask of each element.
  def __slicer(pattern, block)
    raise ArgumentError, "both pattern and block are given" if block && !pattern.empty?
    unless block || pattern.size == 1
      raise ArgumentError, "wrong number of arguments (given #{pattern.size}, expected 1)"
    end

    block || ->(element) { pattern[0] === element }
  end

  def slice_before(*pattern, &block)
    starts = __slicer(pattern, block)
    Enumerator.new do |out|
      slice = nil
      each do |item|
        out << slice.tap { slice = nil } if starts.call(item) && slice
        (slice ||= []) << item
      end
      out << slice if slice
    end
  end

  def slice_after(*pattern, &block)
    ends = __slicer(pattern, block)
    Enumerator.new do |out|
      slice = nil
      each do |item|
        (slice ||= []) << item
        out << slice.tap { slice = nil } if ends.call(item)
      end
      out << slice if slice
    end
  end

  def chunk
    return __enumerator(:chunk) unless block_given?

    Enumerator.new do |out|
      run = nil
      each do |item|
        key = __chunk_key(yield(item))
        next run[1] << item if run && key != :_alone && run[0] == key

        out << run if run
        run = ([key, [item]] unless key.nil?)
      end
      out << run if run
    end
  end

  def __chunk_key(key)
    return key unless Symbol === key && key.start_with?("_") && key != :_alone

    raise "symbols beginning with an underscore are reserved" unless key == :_separator
  end
end
