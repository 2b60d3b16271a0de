# A block whose one parameter is named `item` gets several yielded values as an Array.
module Enumerable
  def __enumerator(name, *args) = to_enum(name, *args) { size if respond_to?(:size) }

  def __item(values) = values.size > 1 ? values : values[0]

  def __checked_count(count, verb)
    count = Kernel.__to_index(count)
    raise ArgumentError, "attempt to #{verb} negative size" if count < 0

    count
  end

  def __ignore_block = Kernel.__warn_here("given block not used")

  def all?(pattern = (is_plain = true; nil))
    __ignore_block if !is_plain && block_given?
    if !is_plain then each { |item| return false unless pattern === item }
    elsif block_given? then each { |*values| return false unless yield(*values) }
    else each { |item| return false unless item }
    end
    true
  end

  def any?(pattern = (is_plain = true; nil))
    __ignore_block if !is_plain && block_given?
    if !is_plain then each { |item| return true if pattern === item }
    elsif block_given? then each { |*values| return true if yield(*values) }
    else each { |item| return true if item }
    end
    false
  end

  def none?(*pattern, &) = !any?(*pattern, &)

  def one?(pattern = (is_plain = true; nil))
    __ignore_block if !is_plain && block_given?
    found = 0
    each do |*values|
      next unless is_plain ? (block_given? ? yield(*values) : __item(values)) : pattern === __item(values)
      return false if (found += 1) > 1
    end
    found == 1
  end

  def include?(wanted)
    each { |item| return true if item == wanted }
    false
  end
  alias member? include?

  def count(wanted = (is_plain = true; nil))
    __ignore_block if !is_plain && block_given?
    total = 0
    if !is_plain then each { |item| total += 1 if item == wanted }
    elsif block_given? then each { |*values| total += 1 if yield(*values) }
    else each { total += 1 }
    end
    total
  end

  def find(if_none = nil)
    return to_enum(:find, if_none) unless block_given?

    each { |item| return item if yield item }
    if_none&.call
  end
  alias detect find

  def find_index(wanted = (is_plain = true; nil))
    return to_enum(:find_index) if is_plain && !block_given?

    __ignore_block if !is_plain && block_given?

    index = 0
    each do |*values|
      return index if is_plain ? yield(*values) : __item(values) == wanted

      index += 1
    end
    nil
  end

  def first(count = (is_single = true; nil))
    return take(count) unless is_single

    each { |item| return item }
    nil
  end

  def take(count)
    count = __checked_count(count, "take")
    taken = []
    each { |item| return taken if (taken << item).size == count } if count > 0
    taken
  end

  def take_while
    return to_enum(:take_while) unless block_given?

    taken = []
    each { |*values| yield(*values) ? taken << __item(values) : (return taken) }
    taken
  end

  def drop(count) = to_a[__checked_count(count, "drop")..] || []

  def drop_while
    return to_enum(:drop_while) unless block_given?

    kept = []
    each { |item| kept << item unless kept.empty? && yield(item) }
    kept
  end

  def select
    return __enumerator(:select) unless block_given?

    kept = []
    each { |item| kept << item if yield item }
    kept
  end
  alias filter select
  alias find_all select

  def reject
    return __enumerator(:reject) unless block_given?

    kept = []
    each { |item| kept << item unless yield item }
    kept
  end

  # As `===`, but a Regexp leaves `$~` alone.
  def __matches?(pattern, item)
    return pattern === item unless Regexp === pattern && pattern.instance_of?(Regexp)

    pattern.match?(Symbol === item ? item : Kernel.__try_str(item))
  end

  def grep(pattern)
    kept = []
    if block_given? then each { |item| kept << yield(item) if pattern === item }
    else each { |item| kept << item if __matches?(pattern, item) }
    end
    kept
  end

  def grep_v(pattern)
    kept = []
    if block_given? then each { |item| kept << yield(item) unless pattern === item }
    else each { |item| kept << item unless __matches?(pattern, item) }
    end
    kept
  end

  def compact = to_a.reject { |item| nil.equal?(item) }

  def uniq
    seen = {}
    each do |*values|
      item = __item(values)
      key = block_given? ? yield(*values) : item
      seen[key] = item unless seen.key?(key)
    end
    seen.values
  end
end
