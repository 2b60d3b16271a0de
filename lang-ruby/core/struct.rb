# A member lives in a hidden instance variable named after its position.
class Struct
  def self.new(*members, keyword_init: nil, &body)
    name = members.shift&.then { |given| Kernel.__to_str(given) } unless Symbol === members[0]
    keyword_init &&= true
    made = Struct.__class_with(self, members, ["", "="])
    made.instance_variable_set(:@__keyword_init, keyword_init)
    made.define_singleton_method(:keyword_init?) { keyword_init }
    made.define_singleton_method(:inspect) { "#{self}(keyword_init: true)" } if keyword_init
    __name_class(name, made) if name
    made.class_eval(&body) if body
    made
  end

  def self.__name_class(name, made)
    unless name.match?(/\A[[:upper:]]/)
      raise NameError.new("identifier #{name} needs to be constant", name, receiver: self)
    end

    if const_defined?(name, false)
      Kernel.__warn_here("redefining constant #{self}::#{name}")
      remove_const(name)
    end
    const_set(name, made)
  end

  def self.__class_with(superclass, members, suffixes)
    members = members.map { |member| Kernel.__to_sym(member) }.freeze
    repeated = members.find { |member| members.count(member) > 1 }
    raise ArgumentError, "duplicate member: #{repeated}" if repeated

    made = Class.new(superclass)
    slots = Array.new(members.size) { |position| :"@__#{position}" }.freeze
    made.instance_variable_set(:@__members, members)
    made.define_singleton_method(:members) { members.dup }
    made.define_method(:__members) { members }
    made.define_method(:__slots) { slots }
    %i[new []].each { |maker| made.singleton_class.define_method(maker, Class.instance_method(:new)) }
    members.zip(slots) { |member, slot| suffixes.each { |suffix| made.__define_accessor("#{member}#{suffix}", slot) } }
    made
  end

  def __initialize(*values, **keywords)
    if self.class.keyword_init? && (values.size > 1 || !values.all?(Hash))
      raise ArgumentError, "wrong number of arguments (given #{values.size}, expected 0)"
    end

    if values.empty? && self.class.keyword_init? != false then values = __by_name(keywords)
    elsif self.class.keyword_init? then values = __by_name(Kernel.__to_hash(values[0]))
    elsif !keywords.empty? then values << keywords
    end
    raise ArgumentError, "struct size differs" if values.size > __slots.size

    __slots.each_with_index { |slot, position| instance_variable_set(slot, values[position]) }
  end

  def __by_name(keywords)
    unknown = keywords.keys - __members
    raise ArgumentError, "unknown keywords: #{unknown.join(", ")}" unless unknown.empty?

    keywords.values_at(*__members)
  end

  def __slot(key)
    if Symbol === key || String === key
      return __slots[__members.index(key.to_sym) || raise(NameError.new("no member '#{key}' in struct", key))]
    end

    key = Kernel.__to_index(key)
    __slots[key] or
      raise IndexError, "offset #{key} too #{key < 0 ? "small" : "large"} for struct(size:#{__slots.size})"
  end

  def __get(key) = instance_variable_get(__slot(key))

  def __set(key, value) = instance_variable_set(__slot(key), value)

  def members = __members.dup
  def to_a = __values
  alias values to_a
  alias deconstruct to_a
  def to_h(&) = __fields.to_h(&)

  def deconstruct_keys(keys)
    Struct.__pick(self, keys) { |key| Symbol === key || String === key ? key : Kernel.__to_index(key) }
  end

  # What `deconstruct_keys` gives. The block makes a name or a position of each key.
  def self.__pick(record, keys)
    return record.__fields if keys.nil?
    raise TypeError, "wrong argument type #{keys.class} (expected Array or nil)" unless Array === keys
    return {} if keys.size > record.__slots.size
    return record.__fields if keys == record.__members

    keys.each_with_object({}) do |key, picked|
      selector = yield key
      position = Integer === selector ? selector : record.__members.index(selector.to_sym)
      slot = (position && record.__slots[position]) or break picked
      picked[Integer === selector ? key : selector] = record.__variable(slot)
    end
  end

  def size = __slots.size
  alias length size
  def values_at(*keys) = keys.flat_map { |key| Range === key ? __values.values_at(key) : [self[Kernel.__to_int(key)]] }

  def dig(key, *rest)
    is_absent = Symbol === key || String === key ? !__members.include?(key.to_sym) : __slots[key].nil?
    Array.__dig(self[key], rest) unless is_absent
  end

  def each(&block) = block ? __values.each(&block) && self : __enumerator(:each)
  def each_pair(&block) = block ? __members.zip(__values).each(&block) && self : __enumerator(:each_pair)
  def inspect = Struct.__show(self, "struct")
  alias to_s inspect

  def self.__show(record, kind)
    record.__unless_recursive(:inspect, nil, "#<#{kind} #{record.class}:...>") do
      fields = record.__fields.map { |member, value| "#{member.__as_member}=#{Kernel.__inspect(value)}" }.join(", ")
      name = record.__class.__permanent_name
      "#<#{kind} #{name}#{" " if name && !fields.empty?}#{fields}>"
    end
  end
end
