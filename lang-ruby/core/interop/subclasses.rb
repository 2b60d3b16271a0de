module DLR
  # The Ruby class that stands for a host class as a superclass. Each of its instances wraps one of the host's.
  def self.__superclass_for(host_class)
    (@__superclasses ||= {}.compare_by_identity)[host_class] ||= ::Class.new(Wrapper) do
      define_singleton_method(:__host_class) { host_class }
      define_singleton_method(:const_missing) { |name| DLR.__member(host_class, name) || super(name) }
      define_singleton_method(:method_missing) do |name, *args, **options, &block|
        host_class.respond_to?(name) ? host_class.__send__(name, *args, **options, &block) : super(name, *args)
      end

      define_method(:respond_to_missing?) { |name, _| !name.start_with?("to_") && __base.respond_to?(name) }
      define_method(:method_missing) do |name, *args, **options, &block|
        __base.respond_to?(name) ? __base.__send__(name, *args, **options, &block) : super(name, *args)
      end
    end
  end
end

class DLR::Wrapper
  def initialize(...) = @__base = self.class.__host_class.new(...)
  def __base = @__base || raise(TypeError, "#{self.class}#initialize must call super")
  def to_s = __base.to_s
  def inspect = __base.inspect
  def hash = __base.hash
  def ==(other) = __base == (DLR::Wrapper === other ? other.__base : other)
  alias eql? ==
  def <=>(other) = __base <=> (DLR::Wrapper === other ? other.__base : other)
end
