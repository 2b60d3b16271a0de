class Module
  def self.constants(*inherits) = equal?(Module) && inherits.empty? ? Object.constants : super

  def initialize(&block)
    module_eval(&block) if block
  end

  def self.__mixins(mixins, verb)
    __check_mixins(mixins).any?(Refinement) ? raise(TypeError, "Cannot #{verb} refinement") : mixins
  end

  def include(*mixins)
    Module.__mixins(mixins, "include").reverse_each do |mixin|
      mixin.__send__(:append_features, self)
      mixin.__send__(:included, self)
    end
    self
  end

  def prepend(*mixins)
    Module.__mixins(mixins, "prepend").reverse_each do |mixin|
      mixin.__send__(:prepend_features, self)
      mixin.__send__(:prepended, self)
    end
    self
  end

  def attr(*names)
    return attr_reader(*names) unless names.size == 2 && [true, false].include?(names[1])

    Kernel.__warn_deprecated("optional boolean argument is obsoleted")
    names[1] ? attr_accessor(names[0]) : attr_reader(names[0])
  end

  def module_eval(*source, &block)
    return __module_eval(*source) unless block
    raise ArgumentError, "wrong number of arguments (given #{source.size}, expected 0)" unless source.empty?

    module_exec(self, &block)
  end
  alias class_eval module_eval

  def included_modules = ancestors.reject { |mod| Class === mod || mod.equal?(self) }
  def include?(mixin) = included_modules.include?(Module.__check_mixins([mixin])[0])
  def <(other) = !equal?(other) && self <= other
  def >=(other) = Module === other ? other <= self : self <= other
  def >(other) = !equal?(other) && self >= other

  def <=>(other)
    return 0 if equal?(other)
    return unless Module === other

    { true => -1, false => 1 }[self <= other]
  end

  def instance_methods(inherits = true) = __method_names(inherits, :public, :protected)
  def public_instance_methods(inherits = true) = __method_names(inherits, :public)
  def protected_instance_methods(inherits = true) = __method_names(inherits, :protected)
  def private_instance_methods(inherits = true) = __method_names(inherits, :private)
  def method_defined?(name, inherits = true) = (__visibility(name, inherits) || :private) != :private
  def public_method_defined?(name, inherits = true) = __visibility(name, inherits) == :public
  def protected_method_defined?(name, inherits = true) = __visibility(name, inherits) == :protected
  def private_method_defined?(name, inherits = true) = __visibility(name, inherits) == :private

  def public_instance_method(name)
    found = instance_method(name)
    return found if public_method_defined?(name)

    raise NameError.new("method '#{name}' for class '#{self}' is #{__visibility(name, true)}", name)
  end

  def private_class_method(*names)
    singleton_class.__send__(:private, *names) unless names.empty?
    self
  end

  def public_class_method(*names)
    singleton_class.__send__(:public, *names) unless names.empty?
    self
  end

  private

  def included(_base) = nil
  def extended(_object) = nil
  def prepended(_base) = nil
  def const_added(_name) = nil
  def method_added(_name) = nil
  def method_removed(_name) = nil
  def method_undefined(_name) = nil
end

class Class
  def self.new(superclass = Object, &block)
    made = __subclass(superclass)
    superclass.__send__(:inherited, made)
    made.class_eval(&block) if block
    made
  end

  undef append_features, prepend_features, extend_object, module_function, refine

  def initialize(*) = raise(TypeError, "already initialized class")

  private

  def inherited(_subclass) = nil
end
