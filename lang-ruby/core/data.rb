class Data
  def self.define(*members, &body)
    writer = members.find { |member| member.to_s.end_with?("=") }
    raise ArgumentError, "invalid data member: #{writer}" if writer

    made = Struct.__class_with(self, members, [""])
    %i[new []].each { |maker| made.singleton_class.alias_method(maker, :__new_data) }
    made.class_eval(&body) if body
    made
  end

  def __initialize(**given)
    values = given.transform_keys { |key| Kernel.__to_sym(key) }
    __complain("missing", __members - values.keys) if values.size < __members.size
    __slots.zip(__members) { |slot, member| __set_variable(slot, values[member]) }
    __freeze
    names = given.keys.map { |key| Symbol === key ? key : key.to_str }
    __complain("unknown", names.reject { |name| __members.include?(name.to_sym) })
  end

  def __complain(problem, keys)
    return if keys.empty?

    raise ArgumentError, "#{problem} keyword#{"s" if keys.size > 1}: #{keys.map(&:inspect).join(", ")}"
  end

  def initialize_copy(_original) = __freeze
  def members = __members.dup
  def deconstruct = __values
  def to_h(&) = __fields.to_h(&)
  def deconstruct_keys(keys) = Struct.__pick(self, keys) { |key| Symbol === key ? key : Kernel.__to_sym(key).name }

  def __with(**changes)
    return self if changes.empty?

    __class.__new(**__fields, **changes.transform_keys { |key| Kernel.__to_sym(key) })
  end

  def inspect = Struct.__show(self, "data")
  alias to_s inspect
end
