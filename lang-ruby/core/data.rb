class Data
  def self.define(*members, &body)
    made = Struct.__class_with(self, members, [""])
    %i[new []].each { |maker| made.singleton_class.alias_method(maker, :__new_data) }
    made.class_eval(&body) if body
    made
  end

  def __initialize(**values)
    { "missing" => __members - values.keys, "unknown" => values.keys - __members }.each do |problem, keys|
      next if keys.empty?

      raise ArgumentError, "#{problem} keyword#{"s" if keys.size > 1}: #{keys.map(&:inspect).join(", ")}"
    end
    __slots.zip(__members) { |slot, member| instance_variable_set(slot, values[member]) }
    __freeze
  end

  def initialize_copy(_original) = __freeze
  def members = __members.dup
  def __values = __slots.map { |slot| instance_variable_get(slot) }
  alias deconstruct __values
  def to_h(&) = __members.zip(__values).to_h(&)
  def deconstruct_keys(_keys) = __members.zip(__values).to_h
  def with(**changes) = changes.empty? ? self : self.class.new(**deconstruct_keys(nil), **changes)
  def ==(other) = other.instance_of?(self.class) && __values == other.__values
  def eql?(other) = other.instance_of?(self.class) && __values.eql?(other.__values)
  def hash = __values.hash
  def inspect = Struct.__show(self, "data")
  alias to_s inspect
end
