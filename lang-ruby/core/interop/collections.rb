# Array's methods for another language's list. Those that are not here work on a copy, and then store what changed.
class DLR::List
  def class = Array
  def size = __length
  alias length size
  def empty? = __length == 0
  def frozen? = !DLR.__mutable?(self)
  def to_a = __sequence
  alias to_ary to_a
  alias deconstruct to_a
  alias dup to_a
  alias clone to_a
  def inspect = DLR.__inspect_once(self, "[...]") { to_a.inspect }
  alias to_s inspect
  def __holds?(index) = Integer === index && index < __length && index >= -__length

  def [](index, count = (is_single = true))
    return __sequence[index, count] unless is_single
    return __sequence[index] unless Integer === index

    __get(index) if __holds?(index)
  end

  def first(*count) = count.empty? ? self[0] : __sequence.first(*count)
  def last(*count) = count.empty? ? self[-1] : __sequence.last(*count)
  def push(*values) = __splice_tail(__length, values)
  alias append push
  def <<(value) = __splice_tail(__length, [value])
  def pop(*count) = count.empty? ? last.tap { __splice_tail([__length - 1, 0].max, []) } : __through_copy(:pop, *count)

  def []=(*selector, value)
    selector.size == 1 && __holds?(selector[0]) ? __set(selector[0], value) : __through_copy(:[]=, *selector, value)
  end

  def each
    return to_enum(:each) { size } unless block_given?

    index = -1
    yield __get(index) while (index += 1) < __length
    self
  end

  def __splice_tail(start, values)
    raise FrozenError.new("can't modify frozen Array: #{inspect}", receiver: self) if frozen?

    DLR.__replace_tail(self, start, values)
    self
  end

  def __through_copy(name, *args, **options, &)
    before = __sequence
    copy = before.dup
    DLR.__result_of_copy(self, copy, copy.__send__(name, *args, **options, &)) { to_enum(name, *args) }
  ensure
    __splice_tail(0, copy) if copy && !DLR.__same_elements?(before, copy)
  end
end

# Hash's methods for another language's mapping, in the same way.
class DLR::Map
  def class = Hash
  def size = __length
  alias length size
  def empty? = __length == 0
  def key?(key) = __contains(key)
  alias has_key? key?
  alias include? key?
  alias member? key?
  def fetch(key, *default, &) = __contains(key) ? __get(key) : {}.fetch(key, *default, &)
  def dig(key, *rest) = Array.__dig(self[key], rest)
  def values_at(*keys) = keys.map { |key| self[key] }
  def fetch_values(*keys, &) = keys.map { |key| fetch(key, &) }
  def slice(*keys) = keys.select { |key| key?(key) }.to_h { |key| [key, self[key]] }
  def to_hash = __mapping.each_slice(2).to_h
  alias dup to_hash
  alias clone to_hash
  def inspect = DLR.__inspect_once(self, "{...}") { to_hash.inspect }
  alias to_s inspect
  def deconstruct_keys(_keys) = to_hash.transform_keys { |key| String === key ? key.to_sym : key }

  def [](key)
    return __get(key) if __contains(key)

    __default(key) if DLR.__has_default?(self)
  end

  def __default(key)
    __get(key)
  rescue KeyError
    nil
  end

  def []=(key, value)
    __set(key, value)
  end
  alias store []=

  def delete(key)
    return __get(key).tap { __delete(key) } if __contains(key)

    yield key if block_given?
  end

  def __through_copy(name, *args, **options, &)
    before = to_hash
    copy = before.dup
    DLR.__result_of_copy(self, copy, copy.__send__(name, *args, **options, &)) { to_enum(name, *args) }
  ensure
    copy&.then do
      before.each_key { |key| __delete(key) unless copy.key?(key) }
      copy.each { |key, value| __set(key, value) unless before.key?(key) && before[key].equal?(value) }
    end
  end
end

module DLR
  # Each copy is new, so Array's and Hash's own check would never see that a collection holds itself.
  def self.__inspect_once(collection, again)
    shown = (@__being_shown ||= {}.compare_by_identity)
    return again.dup if shown.key?(collection)

    begin
      shown[collection] = true
      yield
    ensure
      shown.delete(collection)
    end
  end

  # An enumerator over the copy would lose the changes of a method such as `map!`, so the block makes another.
  def self.__result_of_copy(original, copy, result)
    return original if copy.equal?(result)

    result.instance_of?(Enumerator) && result.instance_variable_get(:@__receiver).equal?(copy) ? yield : result
  end
end
