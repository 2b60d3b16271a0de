class Array
  def self.[](*items) = allocate.__replace(items)
  def self.try_convert(value) = Kernel.__try_ary(value)

  def to_a = instance_of?(Array) ? self : __plain_copy
  def to_ary = self
  alias deconstruct to_ary

  def fetch(index, default = (is_required = true; nil))
    Kernel.__warn_here("block supersedes default value argument") if !is_required && block_given?
    position = Kernel.__to_int(index)
    return __at(position) if position < __size && position >= -__size
    return yield index if block_given?
    raise IndexError, "index #{position} outside of array bounds: #{-__size}...#{__size}" if is_required

    default
  end

  def fetch_values(*indices, &block) = indices.map { |index| __send__(:fetch, index, &block) }
  def dig(index, *rest) = Array.__dig(__at(index), rest)

  def values_at(*selectors)
    return selectors.map { |index| __at(index) } if selectors.all?(Integer)

    selectors.flat_map do |selector|
      start, count = Range === selector ? selector.__span(__size) : [Kernel.__to_index(selector), 1]
      Array.new(count) { |offset| __at(start + offset) }
    end
  end

  def assoc(key) = __find_row(0, key)
  def rassoc(value) = __find_row(1, value)

  def __find_row(column, wanted)
    each do |item|
      row = Kernel.__try_ary(item)
      return row if row && row.size > column && row[column] == wanted
    end
    nil
  end

  def to_h
    table = {}
    index = -1
    while (index += 1) < __size
      element = block_given? ? yield(__at(index)) : __at(index)
      pair = Kernel.__try_ary(element) or
        raise TypeError, "wrong element type #{element.class} at #{index} (expected array)"
      raise ArgumentError, "wrong array length at #{index} (expected 2, was #{pair.size})" unless pair.size == 2

      table[pair[0]] = pair[1]
    end
    table
  end

  def take(count) = first(__checked_count(count, "take"))
  def reverse = __plain_copy.reverse!
  def drop(count) = __at(__checked_count(count, "drop"), __size) || []
  def rotate(count = 1) = __plain_copy.rotate!(count)
  def *(other) = (separator = Kernel.__try_str(other)) ? join(separator) : __repeat(other)

  # Several are joined first, since this Array may be among them.
  def concat(*others)
    __append(others.size == 1 ? others[0] : others.each_with_object([]) { |other, all| all.__append(other) })
  end

  def flatten!(depth = nil)
    __check_frozen
    depth &&= Kernel.__to_int(depth)
    __replace(flatten(depth)) if depth != 0 && __nested?
  end

  def insert(index, *values)
    __check_frozen
    index = Kernel.__to_int(index)
    return self if values.empty?
    raise IndexError, "index #{index} too small for array; minimum: -#{__size + 1}" if index < -__size - 1

    __put(index < 0 ? index + __size + 1 : index, 0, values)
    self
  end

  def slice!(*selector)
    return delete_at(selector[0]) if selector.size == 1 && !(Range === selector[0])

    __check_frozen
    removed = self[*selector]
    self[*selector] = [] if removed
    removed
  end

  def |(other) = (self + other).uniq
  def difference(*others) = others.inject(__plain_copy, :-)
  def intersection(*others) = others.inject(uniq, :&)
  def union(*others) = __plain_copy.concat(*others).uniq

  def transpose
    rows = map { |row| Kernel.__to_ary(row) }
    width = rows.empty? ? 0 : rows[0].size
    rows.each { |row| raise IndexError, "element size differs (#{row.size} should be #{width})" if row.size != width }
    rows.__columns(width)
  end

  def zip(*others)
    return super if block_given? || !others.all?(Array)

    others.map! { |other| Kernel.__to_ary(other) }.unshift(self).__columns(__size)
  end

  def shuffle(random: Random) = __plain_copy.shuffle!(random:)

  def shuffle!(random: Random)
    __check_frozen
    twister = Random.__twister_of(random)
    return Random.__shuffle(twister, self) if twister

    (__size - 1).downto(1) do |index|
      other = __random_index(random, index + 1)
      self[index], self[other] = __at(other), __at(index)
    end
    self
  end

  def __random_index(random, limit)
    twister = Random.__twister_of(random)
    return Random.__at_most(twister, limit - 1) if twister

    index = Kernel.__to_int(random.rand(limit))
    raise RangeError, "random number too #{index < 0 ? "small" : "big"} #{index}" unless index.between?(0, limit - 1)

    index
  end

  def sample(count = (is_single = true; 1), random: Random)
    return __at(__size < 2 ? 0 : __random_index(random, __size)) if is_single

    count = Kernel.__to_int(count)
    raise ArgumentError, "negative sample number" if count < 0

    count = [count, __size].min
    count <= 10 ? __sample_few(count, random) : __sample_many(count, random)
  end

  # These two draw as CRuby does, so that a seed gives the same sample.
  def __sample_few(count, random)
    pool = []
    Array.new(count) do |drawn|
      index = __random_index(random, __size - drawn)
      pool.sort!.each { |taken| index += 1 if taken <= index }
      __at(pool.push(index).last)
    end
  end

  def __sample_many(count, random)
    moved = {}
    Array.new(count) do |index|
      other = __random_index(random, __size - index) + index
      drawn = moved[other] || other
      moved[other] = moved[index] || index
      __at(drawn)
    end
  end
end
