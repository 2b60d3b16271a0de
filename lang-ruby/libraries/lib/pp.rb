require "prettyprint"

class PP < PrettyPrint
  def self.pp(object, out = $stdout, width = nil)
    printer = new(out, width || (ENV["COLUMNS"].to_i.nonzero? || 80) - 1)
    printer.guard_inspect_key { printer.pp(object) }
    printer.flush
    out << "\n"
  end

  def self.singleline_pp(object, out = $stdout)
    printer = new(out, Float::INFINITY)
    printer.pp(object)
    printer.flush
    out
  end

  def guard_inspect_key = yield

  def pp(object)
    @under_way ||= {}.compare_by_identity
    object = object.__getobj__ if defined?(Delegator) && Delegator === object
    return text(Kernel.instance_method(:to_s).bind_call(object)) unless Kernel === object
    return group { object.pretty_print_cycle(self) } if @under_way.key?(object)

    begin
      @under_way[object] = true
      group { object.pretty_print(self) }
    ensure
      @under_way.delete(object)
    end
  end

  def comma_breakable
    text ","
    breakable
  end

  def seplist(list, separator = nil, iterator = :each)
    is_first = true
    list.__send__(iterator) do |*values|
      (separator || method(:comma_breakable)).call unless is_first
      is_first = false
      yield(*values)
    end
  end

  def object_group(object, &) = group(1, "#<#{object.class}", ">", &)
  def object_address_group(object, &) = group(1, Kernel.instance_method(:to_s).bind_call(object).chop, ">", &)

  # Each of `fields` as ` name=value`, with commas between them.
  def pp_fields(fields)
    seplist(fields, -> { text "," }) do |name, value|
      breakable
      text "#{name}="
      pp_indented(value, "")
    end
  end

  def pp_indented(value, separator)
    group(1) do
      breakable separator
      pp value
    end
  end

  def pp_object(object)
    fields = object.pretty_print_instance_variables.map { |name| [name, object.instance_variable_get(name)] }
    object_address_group(object) { pp_fields(fields) }
  end

  def pp_hash(table)
    group(1, "{", "}") { seplist(table, nil, :each_pair) { |key, value| group { pp_hash_pair(key, value) } } }
  end

  def pp_hash_pair(key, value)
    Symbol === key ? text(Hash.__label(key)) : (pp(key); text(" =>"))
    pp_indented(value, " ")
  end

  module ObjectMixin
    def pretty_print(printer)
      has_own_form = !Kernel.instance_method(:method).bind_call(self, :inspect).owner.equal?(Kernel)
      has_own_form ? printer.text(inspect) : printer.pp_object(self)
    end

    def pretty_print_cycle(printer)
      printer.object_address_group(self) do
        printer.breakable
        printer.text "..."
      end
    end

    def pretty_print_instance_variables = __variables_to_inspect.sort
    def pretty_print_inspect = PP.singleline_pp(self, +"")
  end
end

class Object
  include PP::ObjectMixin
end

module Kernel
  def pretty_inspect = PP.pp(self, +"")
end

class Array
  def pretty_print(printer) = printer.group(1, "[", "]") { printer.seplist(self) { |element| printer.pp(element) } }
  def pretty_print_cycle(printer) = printer.text(empty? ? "[]" : "[...]")
end

class Hash
  def pretty_print(printer) = printer.pp_hash(self)
  def pretty_print_cycle(printer) = printer.text(empty? ? "{}" : "{...}")
end

class Struct
  def pretty_print(printer) = printer.group(1, "#<struct #{self.class.name}", ">") { printer.pp_fields(to_h.to_a) }
  def pretty_print_cycle(printer) = printer.text("#<struct #{self.class.name}:...>")
end

class Data
  def pretty_print(printer)
    printer.group(1, ["#<data", *self.class.name].join(" "), ">") { printer.pp_fields(to_h.to_a) }
  end

  def pretty_print_cycle(printer) = printer.text("#<data #{self.class.name}:...>")
end

class String
  def pretty_print(printer)
    parts = lines
    return printer.text(inspect) if parts.size < 2

    separator = lambda do
      printer.text " +"
      printer.breakable
    end
    printer.group(0, "", "") { printer.seplist(parts, separator) { |line| printer.pp(line) } }
  end
end
