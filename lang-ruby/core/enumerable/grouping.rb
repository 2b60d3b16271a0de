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
    each { |item| counts[item] = counts.__lookup(item, 0) + 1 }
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

  def chunk_while = slice_when { |before, after| !yield(before, after) }

  def slice_before(pattern = nil)
    marked = Enumerator.new { |out| each { |item| out << [block_given? ? yield(item) : pattern === item, item] } }
    Enumerator.new { |out| marked.slice_when { |_, (starts, _)| starts }.each { |run| out << run.map(&:last) } }
  end

  def slice_after(pattern = nil) = slice_when { |before, _| block_given? ? yield(before) : pattern === before }

  def chunk
    return __enumerator(:chunk) unless block_given?

    keyed = Enumerator.new { |out| each { |item| out << [yield(item), item] } }
    runs = keyed.chunk_while { |(before, _), (after, _)| before == after && after != :_alone }
    Enumerator.new do |out|
      runs.each do |run|
        key = run[0][0]
        out << [key, run.map(&:last)] unless key.nil? || key == :_separator
      end
    end
  end
end
