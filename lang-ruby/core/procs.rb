class Proc
  def self.new(*args, **options, &block)
    made = __adopt(&block)
    made.__send__(:initialize, *args, **options, &block) unless equal?(Proc)
    made
  end

  def initialize(*, **) = nil
  def to_proc = self

  # Makes it answer for `method`, which it calls.
  def __stand_in_for(method)
    @__method = method
    self
  end

  def arity = @__method ? @__method.arity : __arity
  def parameters(lambda: nil) = @__method ? @__method.parameters : __parameters(lambda)
  def source_location = @__method ? @__method.source_location : __source_location

  def binding
    return @__method.receiver.instance_eval { ::Kernel.instance_method(:binding).bind_call(self) } if @__method

    __source_location ? __binding : raise(ArgumentError, "Can't create Binding from C level Proc")
  end

  def initialize_copy(original)
    @__original = original.__original
    self
  end

  def __original = @__original || self
  def ==(other) = Proc === other && __class == other.__class && __original.equal?(other.__original)
  alias eql? ==
  def hash = __original.__id__.hash

  def ruby2_keywords
    __check_frozen
    problem = "proc accepts keywords or post arguments or proc does not accept argument splat"
    Kernel.__warn_here("Skipping set of ruby2_keywords flag for proc (#{problem})") unless __mark_ruby2_keywords
    self
  end

  def >>(other) = Proc.__composed(self, other)
  def <<(other) = Proc.__composed(other, self)

  def self.__composed(first, second)
    raise TypeError, "callable object is expected" unless first.respond_to?(:call) && second.respond_to?(:call)

    composed = ->(*args, **options, &block) { second.call(first.call(*args, **options, &block)) }
    is_loose = Proc === first && !first.lambda?
    is_loose ? proc { |*args, **options, &block| composed.call(*args, **options, &block) } : composed
  end

  def curry(count = nil)
    least = arity < 0 ? -arity - 1 : arity
    count = count ? Kernel.__to_int(count) : least
    __check_count(count, least) if lambda?
    __curried(count, [])
  end

  def __check_count(count, least)
    kinds = parameters.map(&:first)
    most = least + kinds.count(:opt) unless kinds.include?(:rest)
    return if (least..most).cover?(count)

    expected = most == least ? least : (most ? "#{least}..#{most}" : "#{least}+")
    raise ArgumentError, "wrong number of arguments (given #{count}, expected #{expected})"
  end

  def __curried(count, earlier)
    callee = self
    step = ->(args) { args.size >= count ? callee.call(*args) : callee.__curried(count, args) }
    lambda? ? ->(*args) { step.call(earlier + args) } : proc { |*args| step.call(earlier + args) }
  end

  def inspect
    place = __symbol ? "(&#{__symbol.inspect})" : (" #{source_location.join(":")}" if source_location)
    "#{__address_form.chop}#{place}#{" (lambda)" if lambda?}#{" from method" if @__method}>".b
  end
  alias to_s inspect
end

class Method
  PARAMETER_FORMS_ = {
    req: "%s", opt: "%s=...", rest: "*%s", block: "&%s",
    keyreq: "%s:", key: "%s: ...", keyrest: "**%s", nokey: "**nil%s"
  }.freeze

  # What `inspect` says after the owner.
  def self.__signature(method)
    parameters = method.parameters.map do |kind, name|
      format(PARAMETER_FORMS_[kind], name && !%i[* ** &].include?(name) ? name : ("_" if kind == :req))
    end
    original = "(#{method.original_name})" unless method.original_name == method.name
    place = " #{method.source_location.join(":")}" if method.source_location
    "#{method.name}#{original}(#{parameters.join(", ")})#{place}"
  end

  # Marks it as one that `respond_to_missing?` vouches for.
  def __stand_in_for(owner)
    @__owner = owner
    self
  end

  def owner = @__owner || __owner
  def receiver = __receiver
  def unbind = __unbind
  def hash = [original_name, __receiver.__id__].hash

  def ==(other)
    return __same_method?(other) unless @__owner

    Method === other && owner == other.owner && name == other.name && receiver.equal?(other.receiver)
  end
  alias eql? ==

  def curry(count = nil) = to_proc.curry(count)
  def >>(other) = to_proc >> other

  def <<(other)
    both = Proc.__composed(other, to_proc)
    ->(*args, **options, &block) { both.call(*args, **options, &block) }
  end

  def inspect
    return "#<Method: #{Kernel.__inspect(receiver)}.#{Method.__signature(self)}>" if owner.singleton_class?

    start = Module === receiver ? receiver.singleton_class : Kernel.__class_of(receiver)
    "#<Method: #{start}#{"(#{owner})" unless start == owner}##{Method.__signature(self)}>"
  end
  alias to_s inspect

  def to_proc
    method = self
    forwarder =
      case parameters.all? { |kind, _| kind == :req } && arity
      when 0 then ->(&block) { method.call(&block) }
      when 1 then ->(only, &block) { method.call(only, &block) }
      when 2 then ->(first, second, &block) { method.call(first, second, &block) }
      else ->(*args, **options, &block) { method.call(*args, **options, &block) }
      end
    forwarder.__stand_in_for(self)
  end
end

class UnboundMethod
  def owner = __owner
  def bind(receiver) = __bind(receiver)
  def bind_call(receiver, ...) = __bind(receiver).call(...)
  def ==(other) = __same_method?(other)
  alias eql? ==
  def hash = original_name.hash
  def inspect = "#<UnboundMethod: #{owner}##{Method.__signature(self)}>"
  alias to_s inspect
end
