class Delegator
  undef_method :to_s, :inspect, :<=>, :===, :hash, :!~

  def initialize(target) = __setobj__(target)
  def ==(other) = equal?(other) || __getobj__ == other
  def !=(other) = !equal?(other) && __getobj__ != other
  def ! = !__getobj__
  def eql?(other) = equal?(other) || other.eql?(__getobj__)
  def methods(all = true) = __getobj__.methods(all) | super
  def freeze = __getobj__.freeze.then { super }

  def method_missing(name, ...)
    __getobj__.respond_to?(name) ? __getobj__.__send__(name, ...) : super
  end

  def respond_to_missing?(name, _includes_private) = __getobj__.respond_to?(name)
  def initialize_dup(original) = __setobj__(original.__getobj__.dup)
  def initialize_clone(original, **options) = __setobj__(original.__getobj__.clone(**options))
end

class SimpleDelegator < Delegator
  def __getobj__ = defined?(@delegate_sd_obj) ? @delegate_sd_obj : raise(ArgumentError, "not delegated")

  def __setobj__(target)
    raise ArgumentError, "cannot delegate to self" if equal?(target)

    @delegate_sd_obj = target
  end
end

def DelegateClass(_target_class, &) = Class.new(SimpleDelegator, &)
