# What Ruby's objects do for other languages. `src/interop/answers.rs` chooses among these.
module DLR
  # A String key that a Hash lacks is tried as a Symbol.
  def self.__key(table, key) = String === key && !table.key?(key) && table.key?(key.to_sym) ? key.to_sym : key
  def self.__has_key(table, key) = table.key?(key) || (String === key && table.key?(key.to_sym))
  def self.__set_key(table, key, value) = table[__key(table, key)] = value
  def self.__delete_key(table, key) = table.fetch(__key(table, key)).tap { table.delete(__key(table, key)) }
  def self.__has_default(table) = !(table.instance_of?(Hash) && table.default_proc.nil? && table.default.nil?)

  def self.__get_key(table, key)
    return table[key] if table.key?(key)

    key = __key(table, key)
    value = table[key]
    value.nil? && table.default_proc.nil? ? table.fetch(key) : value
  end

  def self.__elements(items) = items.to_enum.to_a
  def self.__keys_and_values(table) = (Kernel.__try_hash(table) || table.to_h).flatten
  def self.__nanoseconds(time) = (time.to_i * 1_000_000_000) + time.nsec

  def self.__member_names(object)
    names = object.public_methods - ::Object.public_instance_methods
    (Module === object ? names + object.constants : names).map(&:to_s)
  end

  def self.__missing_member(object, name)
    ->(*args, **options, &block) { object.public_send(name, *args, **options, &block) }
  end

  def self.__coerced(right, left, operator)
    left, right = right.coerce(left)
    left.public_send(operator, right)
  end

  def self.__index_cursor(items) = Cursor.new(items)
  def self.__key_cursor(table) = Cursor.new(table.keys)
  def self.__enumerator(items) = items.to_enum

  # The next element, or the enumerator itself at the end.
  def self.__advance(enumerator)
    enumerator.next
  rescue StopIteration
    enumerator
  end

  def self.__signatures(function)
    parameters = function.parameters.map do |kind, name|
      { req: name || "_", opt: "#{name} = ...", keyreq: "#{name}:", key: "#{name}: ...", nokey: "**nil" }
        .fetch(kind) { "#{{ rest: "*", keyrest: "**", block: "&" }[kind]}#{name.to_s.delete("*&")}" }
    end
    ["#{Method === function ? function.name : "call"}(#{parameters.join(", ")})"]
  end

  # A likely correction for an error about a name. `variables` are those that its frame could see.
  def self.__advice(error, variables)
    return unless error.name && !__foreign?(receiver = error.instance_variable_get(:@__receiver))

    names = if error.message.start_with?("uninitialized constant")
              ::Object.constants + (Module === receiver ? receiver.constants : []) + variables
            elsif error.message.start_with?("undefined local") || receiver.equal?(TOPLEVEL_BINDING.receiver)
              variables + receiver.methods + receiver.private_methods
            else
              receiver.public_methods
            end
    __suggestion(error.name, names)
  end

  # The module that a library is named after, or else Object.
  def self.__library(name)
    require name
    File.basename(name, ".rb").delete("_-").then do |wanted|
      found = ::Object.constants.find { |constant| constant.to_s.casecmp?(wanted) }
      found && Module === ::Object.const_get(found) ? ::Object.const_get(found) : ::Object
    end
  end
end

# The position of another language's loop over an Array.
class DLR::Cursor
  def initialize(items)
    @__items = items
    @__index = -1
  end

  # The next element, or the cursor itself at the end.
  def __step = (@__index += 1) < @__items.size ? @__items[@__index] : self
end
