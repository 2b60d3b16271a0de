class Hash
  def self.__label(key) = Symbol === key ? "#{key.__as_label}:" : "#{Kernel.__inspect(key)} =>"
  def self.try_convert(value) = Kernel.__try_hash(value)

  def self.[](*args)
    only = Kernel.__try_hash(args[0]) || __of_pairs(Kernel.__try_ary(args[0])) if args.size == 1
    return allocate.__add_all(only) if only
    raise ArgumentError, "odd number of arguments for Hash" if args.size.odd?

    allocate.__add_all(args.each_slice(2).to_h)
  end

  def self.__of_pairs(pairs)
    pairs&.each_with_index&.to_h do |element, index|
      pair = Kernel.__try_ary(element)
      raise ArgumentError, "wrong element type #{Kernel.__describe(element)} at #{index} (expected array)" unless pair
      raise ArgumentError, "invalid number of elements (#{pair.size} for 1..2)" unless pair.size.between?(1, 2)

      [pair[0], pair[1]]
    end
  end

  def self.ruby2_keywords_hash(table)
    ruby2_keywords_hash?(table)
    table.dup.__flag_as_keywords
  end

  def __each_pair
    __iterating(1)
    position = -1
    yield __key_at(position), __value_at(position) while (position = __next(position))
    self
  ensure
    __iterating(-1)
  end

  # For changing entries in place, since a key that has itself been changed cannot be found again.
  def __each_position
    __iterating(1)
    position = -1
    yield position while (position = __next(position))
    self
  ensure
    __iterating(-1)
  end

  # The position of the first entry for which the block is true. Leaving a block early would cost far more.
  def __position_where
    __iterating(1)
    position = -1
    nil while (position = __next(position)) && !yield(__key_at(position), __value_at(position))
    position
  ensure
    __iterating(-1)
  end

  def find(if_none = nil)
    return super unless block_given? && instance_of?(Hash)

    pair = nil
    __position_where { |key, value| yield(pair = [key, value]) } ? pair : if_none&.call
  end
  alias detect find

  def any?(*pattern)
    return pattern.empty? ? !empty? : super unless block_given? && pattern.empty?

    !__position_where { |key, value| yield [key, value] }.nil?
  end

  def all?(*pattern)
    return super unless block_given? && pattern.empty? && instance_of?(Hash)

    __position_where { |key, value| !yield([key, value]) }.nil?
  end

  def first(*count)
    return super unless count.empty? && instance_of?(Hash)

    position = __next(-1)
    [__key_at(position), __value_at(position)] if position
  end

  # It has a loop of its own, since all of Enumerable goes through it.
  def each
    __iterating(1)
    return __enumerator(:each) unless block_given?

    position = -1
    yield [__key_at(position), __value_at(position)] while (position = __next(position))
    self
  ensure
    __iterating(-1)
  end
  alias each_pair each
  def each_key = block_given? ? __each_pair { |key, _| yield key } : __enumerator(:each_key)
  def each_value = block_given? ? __each_pair { |_, value| yield value } : __enumerator(:each_value)

  def map(&block)
    return __enumerator(:map) unless block

    results = []
    takes_two = block.lambda? && block.arity == 2
    each { |item| results << (takes_two ? yield(*item) : yield(item)) }
    results
  end
  alias collect map

  def __size = size
  def to_hash = self
  def deconstruct_keys(_keys) = self
  def to_proc = Hash.instance_method(:[]).bind(self).to_proc

  def to_h
    return instance_of?(Hash) ? self : {}.replace(self) unless block_given?

    table = {}
    __each_pair { |key, value| table.__store_pair(yield(key, value)) }
    table
  end

  def __store_pair(item)
    pair = Kernel.__try_ary(item) or raise TypeError, "wrong element type #{item.class} (expected array)"
    raise ArgumentError, "element has wrong array length (expected 2, was #{pair.size})" unless pair.size == 2

    __store(pair[0], pair[1])
  end

  def default_proc=(block)
    return __set_default_proc(nil) if block.nil?

    converted = block.to_proc if block.respond_to?(:to_proc)
    raise TypeError, "wrong default_proc type #{block.class} (expected Proc/nil)" unless Proc === converted

    __use_default_proc(converted)
  end

  def __use_default_proc(block)
    if block.lambda? && block.arity != 2 && !block.arity.between?(-3, -1)
      raise TypeError, "default_proc takes two arguments (2 for #{block.arity < 0 ? -block.arity - 1 : block.arity})"
    end

    __set_default_proc(block)
  end

  def ==(other) = __equal?(other, :==)
  def eql?(other) = __equal?(other, :eql?)

  def __equal?(other, test)
    return true if equal?(other)
    return Kernel.__responds?(other, :to_hash) && other.__send__(test, self) ? true : false unless Hash === other

    other = other.to_hash unless Kernel.__class_of(other) <= Hash
    is_alike = size == other.__size && (empty? || compare_by_identity? == other.compare_by_identity?)
    is_alike && __within?(other, test == :eql?)
  end

  def <=(other) = __within?(Kernel.__to_hash(other), false)
  def <(other) = size < Kernel.__to_hash(other).__size && self <= other
  def >=(other) = Kernel.__to_hash(other) <= self
  def >(other) = Kernel.__to_hash(other) < self

  def fetch(key, default = (is_required = true; nil))
    Kernel.__warn_here("block supersedes default value argument") if !is_required && block_given?
    value = __lookup(key, self)
    return value unless equal?(value) && !__key?(key)
    return yield key if block_given?
    raise KeyError.new("key not found: #{key.inspect}", receiver: self, key:) if is_required

    default
  end

  def fetch_values(*keys, &block) = keys.map { |key| fetch(key, &block) }
  def values_at(*keys) = keys.map { |key| self[key] }
  def dig(key, *rest) = rest.empty? ? self[key] : Array.__dig(self[key], rest)
  def key(value) = rassoc(value)&.first
  def value?(value) = !rassoc(value).nil?
  alias has_value? value?
  def assoc(key) = __key?(key) ? [key, __lookup(key, nil)] : (__pairs.assoc(key) unless compare_by_identity?)
  def flatten(depth = 1) = to_a.flatten(depth)
  def compact = {}.replace(self).delete_if { |_, value| value.nil? }
  def compact! = reject! { |_, value| value.nil? }

  def select
    return __enumerator(:select) unless block_given?

    kept = __blank
    __each_pair { |key, value| kept.__store(key, value) if yield key, value }
    kept
  end
  alias filter select
  alias __select select

  def reject = block_given? ? __select { |key, value| !yield(key, value) } : __enumerator(:reject)
  def keep_if = block_given? ? delete_if { |key, value| !yield(key, value) } : __enumerator(:keep_if)

  def delete_if
    return __enumerator(:delete_if) unless block_given?

    __check_frozen
    __each_position { |position| __delete_at(position) if yield __key_at(position), __value_at(position) }
  end

  def select!(&block) = block ? (self if size != keep_if(&block).__size) : __enumerator(:select!)
  alias filter! select!
  def reject!(&block) = block ? (self if size != delete_if(&block).__size) : __enumerator(:reject!)

  def merge(*others, &block)
    merged = instance_of?(Hash) ? {}.__replace(self) : __copy(false).__replace(self)
    others.size == 1 && !block ? merged.__add_all(others[0]) : merged.__update(*others, &block)
  end

  def merge!(*others)
    __check_frozen
    others.each do |other|
      next __add_all(other) unless block_given?

      pairs = Kernel.__to_hash(other).__pairs
      pairs.each { |key, new| __store(key, __key?(key) ? yield(key, __lookup(key, nil), new) : new) }
    end
    self
  end
  alias update merge!
  alias __update merge!

  def transform_values(&block) = block ? __plain_copy.transform_values!(&block) : __enumerator(:transform_values)

  def transform_values!
    return __enumerator(:transform_values!) unless block_given?

    __check_frozen
    __each_position { |position| __set_value_at(position, yield(__value_at(position))) }
  end

  def transform_keys(renames = (is_plain = true; nil))
    return __enumerator(:transform_keys) if is_plain && !block_given?

    renames = Kernel.__to_hash(renames) unless is_plain

    table = {}
    __each_pair { |key, value| table[renames&.key?(key) ? renames[key] : (block_given? ? yield(key) : key)] = value }
    table
  end

  def transform_keys!(renames = (is_plain = true; nil))
    return __enumerator(:transform_keys!) if is_plain && !block_given?

    __check_frozen
    renames = Kernel.__to_hash(renames) unless is_plain
    new_keys = __blank
    __pairs.each do |key, value|
      new_key = renames&.key?(key) ? renames[key] : (block_given? ? yield(key) : key)
      __delete(key) unless new_keys.key?(key)
      __store(new_key, value)
      new_keys[new_key] = true
    end
    self
  end
end
