class Array
  def product(*others, &block)
    lists = [self, *others].map { |choices| Kernel.__to_ary(choices) }
    raise RangeError, "too big to product" if lists.map(&:size).inject(:*) >= 1 << 60

    rows = [] unless block
    lists = lists.map(&:__plain_copy)
    lists.__each_product([]) { |row| rows ? rows << row : yield(row) } unless lists.any?(&:empty?)
    rows || self
  end

  # Yields each row that has one element of each list in this Array. `positions` turns like an odometer.
  def __each_product(positions)
    positions.__refill(__size, 0)
    turned = 0
    while turned >= 0
      yield Array.new(__size) { |column| __at(column)[positions[column]] }
      turned = __size - 1
      positions[(turned -= 1) + 1] = 0 while turned >= 0 && (positions[turned] += 1) == __at(turned).size
    end
  end

  def combination(count, &block)
    return to_enum(:combination, count) { __choices(__size, Kernel.__to_int(count)) } unless block

    __arrange(count, 1, nil, &block)
  end

  def repeated_combination(count, &block)
    return to_enum(:repeated_combination, count) { count == 0 ? 1 : __choices(__size + count - 1, count) } unless block

    __arrange(count, 0, nil, &block)
  end

  def permutation(count = nil, &block)
    return to_enum(:permutation, *count) { __orderings(__size, Kernel.__to_int(count || __size)) } unless block

    __arrange(count || __size, nil, Array.new(__size), &block)
  end

  def repeated_permutation(count, &block)
    return to_enum(:repeated_permutation, count) { count < 0 ? 0 : __size**Kernel.__to_int(count) } unless block

    __arrange(count, nil, nil, &block)
  end

  def __orderings(size, count) = count.between?(0, size) ? (size - count + 1..size).inject(1, :*) : 0
  def __choices(size, count) = count < 0 ? 0 : __orderings(size, count) / __orderings(count, count)

  # Yields each arrangement of `count` elements. Given a `gap`, each position is at least that far past the one before
  # it. Given `taken`, which marks those in use, none comes twice.
  def __arrange(count, gap, taken, &)
    count = Kernel.__to_int(count)
    is_possible = count >= 0 && (count <= __size || (!empty? && gap != 1 && !taken))
    __plain_copy.__each_arrangement(count, gap, taken, &) if is_possible
    self
  end

  def __each_arrangement(count, gap, taken)
    positions = []
    chosen = []
    candidate = 0
    while true
      yield chosen.__plain_copy if chosen.size == count
      limit = gap == 1 ? __size - count + chosen.size + 1 : __size
      candidate += 1 while taken && taken[candidate]
      if chosen.size < count && candidate < limit
        positions << candidate
        chosen << __at(candidate)
        taken[candidate] = true if taken
        candidate = gap ? candidate + gap : 0
      else
        last = positions.pop or return
        chosen.pop
        taken[last] = false if taken
        candidate = last + 1
      end
    end
  end
end
