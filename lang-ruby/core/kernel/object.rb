module Kernel
  def ===(other) = __same?(other) || self == other ? true : false
  def <=>(other) = (0 if equal?(other) || (!(Comparable === self) && self == other))
  def !~(other) = !(self =~ other)
  def itself = self
  def object_id = __id__
  def display(out = $stdout) = (out.write(self) && nil)

  def instance_of?(mod)
    raise TypeError, "class or module required" unless Module === mod

    Kernel.__class_of(self).equal?(mod)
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
    names = __variables_to_inspect
    return __address_form if names.empty?

    head = __address_form.chop
    __unless_recursive(:inspect, nil, "#{head} ...>") do
      "#{head} #{names.map { |name| "#{name}=#{Kernel.__inspect(__variable(name))}" }.join(", ")}>"
    end
  end

  def __variables_to_inspect
    wanted = Kernel.__try_send(self, :instance_variables_to_inspect)[0]
    return __instance_variables if wanted.nil?
    return __instance_variables & wanted if Array === wanted

    complaint = "Expected #instance_variables_to_inspect to return an Array or nil"
    raise TypeError, "#{complaint}, but it returned #{wanted.class}"
  end

  def __dup
    copy = __copy(false)
    copy.__send__(:initialize_dup, self) unless __same?(copy)
    copy
  end

  def __clone(freeze: nil)
    raise ArgumentError, "unexpected value for freeze: #{freeze.class}" unless [nil, true, false].include?(freeze)

    copy = __copy(true)
    return freeze == false ? raise(ArgumentError, "can't unfreeze #{__class}") : self if __same?(copy)

    freeze.nil? ? copy.__send__(:initialize_clone, self) : copy.__send__(:initialize_clone, self, freeze:)
    copy.__freeze if freeze.nil? ? frozen? : freeze
    copy
  end

  def initialize_dup(original)
    initialize_copy(original)
    self
  end

  def initialize_clone(original, **)
    initialize_copy(original)
    self
  end

  def initialize_copy(original)
    return self if __same?(original)

    __check_frozen
    raise TypeError, "initialize_copy should take same class object" unless __class.equal?(Kernel.__class_of(original))

    self
  end

  def extend(*mixins)
    Module.__mixins(mixins, "extend object with").reverse_each do |mixin|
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
    forwarder.define_method(name) do |*args, **options, &block|
      receiver.__send__(:method_missing, name, *args, **options, &block)
    end
    forwarder.instance_method(name).bind(self).__stand_in_for(__class)
  end

  def public_method(name)
    return method(name) if __lookup_class.public_method_defined?(name) || respond_to_missing?(name.to_sym, false)

    raise NameError.new("undefined method '#{name}' for an instance of #{self.class}", name, receiver: self)
  end

  def singleton_method(name)
    found = __method(name)
    return found if found && __lookup_class.singleton_class? && !(__lookup_class.superclass <= found.owner)

    raise NameError.new("undefined singleton method '#{name}' for #{inspect}", name, receiver: self)
  end

  def methods(all = true) = all ? __lookup_class.instance_methods : singleton_methods(false)
  def public_methods(all = true) = all ? __lookup_class.public_instance_methods : __nearest_methods(:public)
  def protected_methods(all = true) = all ? __lookup_class.protected_instance_methods : __nearest_methods(:protected)
  def private_methods(all = true) = all ? __lookup_class.private_instance_methods : __nearest_methods(:private)

  def __nearest_methods(kind)
    owners = __lookup_class.ancestors
    owners.first(owners.index(__class) + 1).flat_map { |mod| mod.__method_names(false, kind) }.uniq
  end

  def singleton_methods(all = true)
    own = __lookup_class
    return [] unless own.singleton_class?

    (all ? own.ancestors - self.class.ancestors : [own]).flat_map { |mod| mod.instance_methods(false) }.uniq
  end

  def to_enum(name = :each, *args, **options, &size) = Enumerator.allocate.__over(self, name, args, options, size)
  alias enum_for to_enum

  private

  def respond_to_missing?(_name, _includes_private) = false
  def instance_variables_to_inspect = nil
end
