class Array
  def product(*others, &block)
    lists = [self, *others].map { |choices| Kernel.__to_ary(choices) }
    raise RangeError, "too big to product" if lists.map(&:size).inject(:*) >= 1 << 60

    rows = lists.inject([[]]) do |heads, choices|
      heads.flat_map { |head| choices.map { |choice| [*head, choice] } }
    end
    block ? rows.each(&block) && self : rows
  end

  def combination(count, &block) = __arrange(:combination, count, block) { |chosen| (chosen.last || -1) + 1...__size }

  def repeated_combination(count, &block)
    __arrange(:repeated_combination, count, block) { |chosen| (chosen.last || 0)...__size }
  end

  def permutation(count = __size, &block) = __arrange(:permutation, count, block) { |chosen| [*0...__size] - chosen }
  def repeated_permutation(count, &block) = __arrange(:repeated_permutation, count, block) { 0...__size }

  # Calls `visitor` with each arrangement of `count` elements. The block gives the positions that may come next.
  def __arrange(name, count, visitor, chosen = [], &choices)
    return to_enum(name, count) { to_enum(name, count).count } unless visitor

    if chosen.size == count
      visitor.call(chosen.map { |position| __at(position) })
    elsif chosen.size < count
      yield(chosen).each { |position| __arrange(name, count, visitor, [*chosen, position], &choices) }
    end
    self
  end
end
