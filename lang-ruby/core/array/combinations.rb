class Array
  def product(*others, &block)
    lists = [self, *others].map { |choices| Kernel.__to_ary(choices) }
    raise RangeError, "too big to product" if lists.map(&:size).inject(:*) >= 1 << 60

    rows = lists.inject([[]]) do |heads, choices|
      heads.flat_map { |head| choices.map { |choice| [*head, choice] } }
    end
    block ? rows.each(&block) && self : rows
  end

  def combination(count, &block)
    return to_enum(:combination, count) { __choices(__size, Kernel.__to_int(count)) } unless block

    __arrange(count, block) { |chosen, size| (chosen.last || -1) + 1...size }
  end

  def repeated_combination(count, &block)
    return to_enum(:repeated_combination, count) { count == 0 ? 1 : __choices(__size + count - 1, count) } unless block

    __arrange(count, block) { |chosen, size| (chosen.last || 0)...size }
  end

  def permutation(count = nil, &block)
    return to_enum(:permutation, *count) { __orderings(__size, Kernel.__to_int(count || __size)) } unless block

    __arrange(count || __size, block) { |chosen, size| [*0...size] - chosen }
  end

  def repeated_permutation(count, &block)
    return to_enum(:repeated_permutation, count) { count < 0 ? 0 : __size**Kernel.__to_int(count) } unless block

    __arrange(count, block) { |_, size| 0...size }
  end

  def __orderings(size, count) = count.between?(0, size) ? (size - count + 1..size).inject(1, :*) : 0
  def __choices(size, count) = count < 0 ? 0 : __orderings(size, count) / __orderings(count, count)

  # Calls `visitor` with each arrangement of `count` elements. The block gives the positions that may come next.
  def __arrange(count, visitor, &)
    __plain_copy.__extend_arrangement([], Kernel.__to_int(count), visitor, &)
    self
  end

  def __extend_arrangement(chosen, count, visitor, &choices)
    return visitor.call(chosen.map { |position| __at(position) }) if chosen.size == count
    return if chosen.size > count

    yield(chosen, __size).each do |position|
      __extend_arrangement(chosen << position, count, visitor, &choices)
      chosen.pop
    end
  end
end
