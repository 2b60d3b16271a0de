module Forwardable
  VERSION = "1.4.0".freeze
  # `accessor` names an instance variable, a constant or a method.
  def self.define(owner, accessor, name, new_name)
    target = case accessor.to_s
             when /\A@\w+\z/ then ->(object) { object.instance_variable_get(accessor) }
             when /\A[A-Z][\w:]*\z/ then ->(_) { owner.const_get(accessor) }
             else ->(object) { accessor.to_s.split(".").inject(object, :__send__) }
             end
    owner.define_method(new_name) do |*args, **options, &block|
      target.call(self).__send__(name, *args, **options, &block)
    end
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
