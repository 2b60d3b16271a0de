module Singleton
  module ClassMethods
    def instance = @singleton_instance ||= new
    def _load(_data) = instance

    private

    def initialize_copy(original)
      super
      @singleton_instance = nil
    end
  end

  def self.included(base)
    raise TypeError, "Inclusion of the OO-Singleton module in module #{base}" unless Class === base

    base.extend(ClassMethods)
    base.private_class_method(:new, :allocate)
  end

  def clone = raise(TypeError, "can't clone instance of singleton #{self.class}")
  def dup = raise(TypeError, "can't dup instance of singleton #{self.class}")
  def _dump(_depth = -1) = ""
end
