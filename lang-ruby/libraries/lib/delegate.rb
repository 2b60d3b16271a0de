# It has Kernel's public methods, but through a copy, so that what a script later adds to Object is delegated.
class Delegator < BasicObject
  VERSION = "0.6.1".freeze

  basics = ::Module.new
  (::Kernel.public_instance_methods - %i[to_s inspect !~ === <=> hash] + %i[initialize_copy]).each do |name|
    basics.define_method(name, ::Kernel.instance_method(name))
  end
  ::Kernel.__helper_names.each { |name| basics.define_method(name, ::Kernel.instance_method(name)) }
  include basics

  def self.const_missing(name) = ::Object.const_get(name)
  def self.public_api = @public_api ||= ::Delegator.public_instance_methods

  def initialize(target) = __setobj__(target)
  def __getobj__ = ::Kernel.raise(::NotImplementedError, "need to define '__getobj__'")
  def __setobj__(_target) = ::Kernel.raise(::NotImplementedError, "need to define '__setobj__'")
  def ==(other) = equal?(other) || __getobj__ == other
  def !=(other) = !equal?(other) && __getobj__ != other
  def ! = !__getobj__
  def eql?(other) = equal?(other) || other.eql?(__getobj__)
  def methods(all = true) = __getobj__.methods(all) | super
  def public_methods(all = true) = __getobj__.public_methods(all) | super
  def protected_methods(all = true) = __getobj__.protected_methods(all) | super

  def freeze
    __getobj__.freeze
    super
  end

  def marshal_dump
    names = instance_variables.grep_v(/\A@delegate_/)
    [:__v2__, names, names.map { |name| instance_variable_get(name) }, __getobj__]
  end

  def marshal_load((_version, names, values, target))
    names.zip(values) { |name, value| instance_variable_set(name, value) }
    __setobj__(target)
  end

  def method_missing(name, ...)
    target = __target { return __fall_back(name, ...) }
    ::Kernel.__responds?(target, name) ? target.__send__(name, ...) : __fall_back(name, ...)
  end

  private

  # Yields if there is no target yet.
  def __target(&) = __getobj__(&)

  def __fall_back(name, ...)
    is_kernels = ::Kernel.method_defined?(name) || ::Kernel.private_method_defined?(name)
    return ::Kernel.instance_method(name).bind_call(self, ...) if is_kernels

    ::BasicObject.instance_method(:method_missing).bind_call(self, name, ...)
  end

  def respond_to_missing?(name, includes_private)
    target = __target { return false }
    return true if ::Kernel.__responds?(target, name)

    is_private = ::Kernel === target && target.respond_to?(name, true)
    if includes_private && is_private && !::Kernel.private_method_defined?(name)
      ::Kernel.warn "delegator does not forward private method ##{name}", uplevel: 3
    end
    false
  end

  def initialize_dup(original) = __setobj__(original.__getobj__.dup)
  def initialize_clone(original, **options) = __setobj__(original.__getobj__.clone(**options))
end

# Keeps the target in a variable.
module Delegator::Holding
  def __getobj__
    return @delegate_sd_obj if defined?(@delegate_sd_obj)

    block_given? ? yield : ::Kernel.raise(::ArgumentError, "not delegated")
  end

  def __setobj__(target)
    ::Kernel.raise ::ArgumentError, "cannot delegate to self" if equal?(target)
    @delegate_sd_obj = target
  end
end

class SimpleDelegator < Delegator
  include Holding
end

def DelegateClass(target_class, &body)
  made = Class.new(Delegator).include(Delegator::Holding)
  kept = Delegator.public_api + %i[to_s inspect =~ !~ ===]
  (target_class.instance_methods - kept).each do |name|
    made.define_method(name) { |*args, **options, &block| __getobj__.__send__(name, *args, **options, &block) }
  end
  (target_class.protected_instance_methods - kept).each { |name| made.__send__(:protected, name) }
  made.define_singleton_method(:instance_method) do |name|
    if method_defined?(name) || !target_class.public_method_defined?(name)
      super(name)
    else
      target_class.instance_method(name)
    end
  end
  %i[instance_methods public_instance_methods protected_instance_methods].each do |list|
    made.define_singleton_method(list) { |all = true| super(all) | target_class.__send__(list) }
  end
  made.tap { made.module_eval(&body) if body }
end
