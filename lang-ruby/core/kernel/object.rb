module Kernel
  def ===(other) = equal?(other) || (self == other && true) || false
  def <=>(other) = (0 if equal?(other) || (!(Comparable === self) && self == other))
  def !~(other) = !(self =~ other)
  def itself = self
  def object_id = __id__
  def display(out = $stdout) = (out.write(self) && nil)

  def instance_of?(mod)
    raise TypeError, "class or module required" unless Module === mod

    self.class.equal?(mod)
  end

  def tap
    yield self
    self
  end

  def then
    return to_enum(:then) { 1 } unless block_given?

    yield self
  end
  alias yield_self then

  def inspect
    names = instance_variables
    names &= instance_variables_to_inspect || names if respond_to?(:instance_variables_to_inspect, true)
    return __address_form if names.empty?

    head = __address_form.chop
    __unless_recursive(:inspect, nil, "#{head} ...>") do
      "#{head} #{names.map { |name| "#{name}=#{instance_variable_get(name).inspect}" }.join(", ")}>"
    end
  end

  def dup
    copy = __copy(false)
    copy.__send__(:initialize_dup, self) unless copy.equal?(self)
    copy
  end

  def clone(freeze: nil)
    copy = __copy(true)
    return self if copy.equal?(self)

    freeze.nil? ? copy.__send__(:initialize_clone, self) : copy.__send__(:initialize_clone, self, freeze:)
    copy.__freeze if freeze.nil? ? frozen? : freeze
    copy
  end

  def initialize_dup(original) = initialize_copy(original)
  def initialize_clone(original, **) = initialize_copy(original)
  def initialize_copy(_original) = self

  def extend(*mixins)
    Module.__check_mixins(mixins).reverse_each do |mixin|
      mixin.__send__(:extend_object, self)
      mixin.__send__(:extended, self)
    end
    self
  end

  def define_singleton_method(...) = singleton_class.define_method(...)

  def method(name)
    name = Kernel.__to_sym(name)
    found = __method(name)
    return found if found

    unless respond_to_missing?(name, true)
      raise NameError.new("undefined method '#{name}' for an instance of #{self.class}", name, receiver: self)
    end

    receiver = self
    forwarder = Module.new
    forwarder.define_method(name) { |*args, **options, &block| receiver.__send__(name, *args, **options, &block) }
    forwarder.instance_method(name).bind(self)
  end

  def public_method(name)
    return method(name) if respond_to?(name)

    raise NameError.new("undefined method '#{name}' for an instance of #{self.class}", name, receiver: self)
  end

  def singleton_method(name)
    return method(name) if singleton_methods.include?(name.to_sym)

    raise NameError.new("undefined singleton method '#{name}' for #{inspect}", name, receiver: self)
  end

  def methods(all = true) = all ? __lookup_class.instance_methods : singleton_methods(false)
  def public_methods(all = true) = all ? __lookup_class.public_instance_methods : __nearest_methods(:public)
  def protected_methods(all = true) = all ? __lookup_class.protected_instance_methods : __nearest_methods(:protected)
  def private_methods(all = true) = all ? __lookup_class.private_instance_methods : __nearest_methods(:private)
  def __nearest_methods(kind) = [__lookup_class, self.class].flat_map { |mod| mod.__method_names(false, kind) }.uniq

  def singleton_methods(all = true)
    own = __lookup_class
    return [] unless own.singleton_class?

    (all ? own.ancestors - self.class.ancestors : [own]).flat_map { |mod| mod.instance_methods(false) }.uniq
  end

  def to_enum(name = :each, *args, **options, &size) = Enumerator.allocate.__over(self, name, args, options, size)
  alias enum_for to_enum

  private

  def respond_to_missing?(_name, _includes_private) = false
end
