module Forwardable
  VERSION = "1.4.0".freeze
  # `accessor` is an expression, such as the name of an instance variable or a constant, or else the name of a method.
  # Each delegator is made from source, so that it has call sites of its own.
  def self.define(owner, accessor, name, new_name)
    target = accessor.match?(/\A[a-z_]\w*[?!]?\z/) ? "__send__(:#{accessor})" : "(#{accessor})"
    call = "#{target}.__send__(#{name.to_sym.inspect}, *args, **options, &block)"
    # A call by its own name would let the source see this method's locals.
    owner.define_method(new_name, &owner.__send__(:module_eval, "->(*args, **options, &block) { #{call} }", __FILE__))
  end

  def def_delegator(accessor, name, new_name = name)
    Forwardable.define(Module === self ? self : singleton_class, accessor, name, new_name)
  end

  def def_delegators(accessor, *names) = names.each { |name| def_delegator(accessor, name) }
  def delegate(table) = table.each { |names, accessor| def_delegators(accessor, *names) }
  alias def_instance_delegator def_delegator
  alias def_instance_delegators def_delegators
  alias instance_delegate delegate
end

module SingleForwardable
  def def_delegator(accessor, name, new_name = name) = Forwardable.define(singleton_class, accessor, name, new_name)
  def def_delegators(accessor, *names) = names.each { |name| def_delegator(accessor, name) }
  def delegate(table) = table.each { |names, accessor| def_delegators(accessor, *names) }
  alias def_single_delegator def_delegator
  alias def_single_delegators def_delegators
  alias single_delegate delegate
end
