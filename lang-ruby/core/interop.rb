# What Ruby's objects do for other languages.
module DLR
  # A String key that a Hash lacks is tried as a Symbol.
  def self.__key(table, key) = String === key && !table.key?(key) && table.key?(key.to_sym) ? key.to_sym : key
  def self.__has_key(table, key) = table.key?(__key(table, key))
  def self.__set_key(table, key, value) = table[__key(table, key)] = value
  def self.__delete_key(table, key) = table.fetch(__key(table, key)).tap { table.delete(__key(table, key)) }

  def self.__get_key(table, key)
    key = __key(table, key)
    table.default_proc || !table.default.nil? ? table[key] : table.fetch(key)
  end

  def self.__elements(items) = Array === items ? items : items.to_enum.to_a
  def self.__keys_and_values(table) = (Kernel.__try_hash(table) || table.to_h).flatten
  def self.__member_names(object) = (object.public_methods - ::Object.public_instance_methods).map(&:to_s)

  def self.__missing_member(object, name)
    ->(*args, **options, &block) { object.public_send(name, *args, **options, &block) }
  end

  def self.__cursor(items) = Cursor === items ? items : Cursor.new(Hash === items ? items.keys : items)
end

# The position of another language's loop over a Ruby collection.
class DLR::Cursor
  def initialize(items)
    @__items = Array === items ? items : items.to_enum
    @__index = -1
  end

  # The next element, or the cursor itself at the end.
  def __step
    return @__items.next unless Array === @__items

    (@__index += 1) < @__items.size ? @__items[@__index] : self
  rescue StopIteration
    self
  end
end

# What another language's object does when its owner declines.
class DLR::Object
  def to_proc = proc { |*args, **options| call(*args, **options) }
  def eql?(other) = self == other
  def <=>(other) = self == other ? 0 : (self < other ? -1 : 1)
  def message = to_s
  def method(name) = DLR.__member(self, name) || super
  def methods = __members.map(&:to_sym)
end

class DLR::Iterable
  def each
    return to_enum(:each) unless block_given?

    cursor = __iterate
    until cursor.equal?(item = cursor.__next)
      yield item
    end
    self
  end
end

# Array's methods for another language's list. Those that are not here work on a copy.
class DLR::List
  def size = __length
  alias length size
  def empty? = __length == 0
  def to_a = __sequence
  alias to_ary to_a
  alias deconstruct to_a
  def __holds?(index) = Integer === index && index < __length && index >= -__length

  def [](index, *count)
    count.empty? && Integer === index ? (__get(index) if __holds?(index)) : __sequence[index, *count]
  end

  def first(*count) = count.empty? ? self[0] : __sequence.first(*count)
  def last(*count) = count.empty? ? self[-1] : __sequence.last(*count)
  def push(*values) = __splice_tail(__length, values)
  alias append push
  def <<(value) = push(value)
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
    raise FrozenError, "can't modify frozen Array: #{inspect}" unless DLR.__mutable?(self)

    DLR.__replace_tail(self, start, values)
    self
  end

  def __through_copy(name, ...)
    before = __sequence
    copy = before.dup
    result = copy.__send__(name, ...)
    is_unchanged = copy.size == before.size && copy.each_index.all? { |index| copy[index].equal?(before[index]) }
    __splice_tail(0, copy) unless is_unchanged
    copy.equal?(result) ? self : result
  end
end

# Hash's methods for another language's mapping. Those that are not here work on a copy.
class DLR::Map
  def size = __length
  alias length size
  def empty? = __length == 0
  def key?(key) = __contains(key)
  alias has_key? key?
  alias include? key?
  alias member? key?
  def [](key) = (__get(key) if __contains(key))
  def fetch(key, *default, &) = __contains(key) ? __get(key) : {}.fetch(key, *default, &)
  def dig(key, *rest) = Array.__dig(self[key], rest)
  def values_at(*keys) = keys.map { |key| self[key] }
  def delete(key) = (__get(key).tap { __delete(key) } if __contains(key))
  def to_hash = __mapping.each_slice(2).to_h
  def deconstruct_keys(_keys) = to_hash.transform_keys { |key| String === key ? key.to_sym : key }

  def []=(key, value)
    __set(key, value)
  end
  alias store []=

  def __through_copy(name, ...)
    before = to_hash
    copy = before.dup
    result = copy.__send__(name, ...)
    before.each_key { |key| __delete(key) unless copy.key?(key) }
    copy.each { |key, value| __set(key, value) unless before.key?(key) && before[key].equal?(value) }
    copy.equal?(result) ? self : result
  end
end
