module Forwardable
  VERSION = "1.4.0".freeze
  # `accessor` is an expression, such as the name of an instance variable or a constant, or else the name of a method.
  # Each delegator is made from source, so that it has call sites of its own.
  def self.define(owner, accessor, name, new_name)
    target = accessor.match?(/\A(?!self\z)[a-z_]\w*[?!]?\z/) ? "__send__(:#{accessor})" : "(#{accessor})"
    call = "#{target}.__send__(#{name.to_sym.inspect}, *args, **options, &block)"
    # A call by its own name would let the source see this method's locals.
    owner.define_method(new_name, &owner.__send__(:module_eval, "->(*args, **options, &block) { #{call} }", __FILE__))
  end

  def def_instance_delegator(accessor, name, new_name = name)
    Forwardable.define(Module === self ? self : singleton_class, accessor.to_s, name, new_name)
  end

  def def_instance_delegators(accessor, *names)
    names.each { |name| def_instance_delegator(accessor, name) unless name.match?(/\A__(?:send|id)__\z/) }
  end

  def instance_delegate(table) = table.each { |names, accessor| def_instance_delegators(accessor, *names) }
  alias def_delegator def_instance_delegator
  alias def_delegators def_instance_delegators
  alias delegate instance_delegate
end

# A class may extend both modules, so each calls only the names that are its own.
module SingleForwardable
  def def_single_delegator(accessor, name, new_name = name)
    Forwardable.define(singleton_class, accessor.to_s, name, new_name)
  end

  def def_single_delegators(accessor, *names)
    names.each { |name| def_single_delegator(accessor, name) unless name.match?(/\A__(?:send|id)__\z/) }
  end

  def single_delegate(table) = table.each { |names, accessor| def_single_delegators(accessor, *names) }
  alias def_delegator def_single_delegator
  alias def_delegators def_single_delegators
  alias delegate single_delegate
end
