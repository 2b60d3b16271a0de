# ENV. The variables are the scope's own copy.
class Process::Environment
  def [](name) = Process.__environment_variable(name).freeze

  def []=(name, value)
    name = Kernel.__to_str(name)
    raise Errno::EINVAL, "setenv(#{name})" if value && (name.empty? || name.include?("="))

    Process.__set_environment_variable(name, value)
    value
  end
  alias store []=

  def fetch(name, *default)
    value = self[name]
    return value if value
    return yield name if block_given?

    default.fetch(0) { raise KeyError.new("key not found: #{name.inspect}", receiver: self, key: name) }
  end

  def delete(name)
    value = self[name]
    self[name] = nil
    value || (yield name if block_given?)
  end

  def key?(name) = !self[name].nil?
  alias include? key?
  alias member? key?
  alias has_key? key?
  def keys = Process.__variable_names
  def values = to_hash.values
  def value?(value) = to_hash.value?(value)
  alias has_value? value?
  def key(value) = to_hash.key(value)
  def assoc(name) = to_hash.assoc(name)
  def values_at(*names) = names.map { |name| self[name] }
  def to_hash = keys.to_h { |name| [name, self[name]] }
  def to_h(&) = to_hash.to_h(&)
  def slice(*names) = to_hash.slice(*names)
  def except(*names) = to_hash.except(*names)
  def invert = to_hash.invert
  def select(&) = to_hash.select(&)
  alias filter select
  def reject(&) = to_hash.reject(&)
  def each(&block) = block ? to_hash.each(&block) && self : __enumerator(:each)
  alias each_pair each
  def each_key(&block) = block ? keys.each(&block) && self : __enumerator(:each_key)
  def each_value(&block) = block ? values.each(&block) && self : __enumerator(:each_value)
  def delete_if(&) = replace(to_hash.delete_if(&))
  def keep_if(&) = replace(to_hash.keep_if(&))
  def size = keys.size
  alias length size
  def empty? = keys.empty?
  def clear = replace({})
  def inspect = to_hash.inspect
  def to_s = "ENV"

  def merge!(*others)
    others.each do |other|
      other.each { |name, value| self[name] = block_given? && key?(name) ? yield(name, self[name], value) : value }
    end
    self
  end
  alias update merge!

  def replace(other)
    (keys - other.keys).each { |name| delete(name) }
    merge!(other)
  end
end
