# A member lives in a hidden instance variable named after its position.
class Struct
  def self.new(*members, keyword_init: nil, &body)
    name = members.shift if String === members[0]
    made = Struct.__class_with(self, members, ["", "="])
    made.instance_variable_set(:@__keyword_init, keyword_init)
    made.define_singleton_method(:keyword_init?) { keyword_init }
    made.define_singleton_method(:inspect) { "#{self}(keyword_init: true)" } if keyword_init
    const_set(name, made) if name
    made.class_eval(&body) if body
    made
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
    if self.class.keyword_init? && values.size > 1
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

    __slots[key] or
      raise IndexError, "offset #{key} too #{key < 0 ? "small" : "large"} for struct(size:#{__slots.size})"
  end

  def [](key) = instance_variable_get(__slot(key))

  def []=(key, value)
    instance_variable_set(__slot(key), value)
  end

  def members = __members.dup
  def to_a = __slots.map { |slot| instance_variable_get(slot) }
  alias values to_a
  alias deconstruct to_a
  alias __values to_a
  def to_h(&) = __members.zip(__values).to_h(&)
  def deconstruct_keys(_keys) = __members.zip(__values).to_h
  def size = __slots.size
  alias length size
  def values_at(...) = __values.values_at(...)
  def dig(key, *rest) = Array.__dig(self[key], rest)
  def each(&block) = block ? __values.each(&block) && self : __enumerator(:each)
  def each_pair(&block) = block ? __members.zip(__values).each(&block) && self : __enumerator(:each_pair)
  def ==(other) = other.instance_of?(self.class) && __unless_recursive(:==, other, true) { __values == other.__values }

  def eql?(other)
    other.instance_of?(self.class) && __unless_recursive(:eql?, other, true) { __values.eql?(other.__values) }
  end

  def hash = __unless_recursive(:hash, nil, 0) { __values.hash }
  def inspect = Struct.__show(self, "struct")
  alias to_s inspect

  def self.__show(record, kind)
    record.__unless_recursive(:inspect, nil, "#<#{kind} #{record.class}:...>") do
      fields = record.__members.zip(record.__values).map { |member, value| "#{member}=#{value.inspect}" }.join(", ")
      "#<#{kind} #{[record.class.name, (fields unless fields.empty?)].compact.join(" ")}>"
    end
  end
end
