class Proc
  def to_proc = self
  def >>(other) = __composed(self, other)
  def <<(other) = __composed(other, self)

  def __composed(first, second)
    raise TypeError, "callable object is expected" unless first.respond_to?(:call) && second.respond_to?(:call)

    composed = ->(*args, **options, &block) { second.call(first.call(*args, **options, &block)) }
    is_loose = Proc === first && !first.lambda?
    is_loose ? proc { |*args, **options, &block| composed.call(*args, **options, &block) } : composed
  end

  def curry(count = nil)
    least = arity < 0 ? -arity - 1 : arity
    if lambda? && count && (count < least || (arity >= 0 && count != least))
      raise ArgumentError, "wrong number of arguments (given #{count}, expected #{least}#{"+" if arity < 0})"
    end

    __curried(count || least, [])
  end

  def __curried(count, earlier)
    ->(*args) { earlier.size + args.size >= count ? call(*earlier, *args) : __curried(count, earlier + args) }
  end

  def inspect = "#{__address_form.chop}#{" #{source_location.join(":")}" if source_location}#{" (lambda)" if lambda?}>"
  alias to_s inspect
end

class Method
  def receiver = __receiver
  def unbind = __unbind
  def hash = original_name.hash
  def curry(count = arity < 0 ? -arity - 1 : arity) = to_proc.curry(count)
  def >>(other) = to_proc >> other
  def <<(other) = to_proc << other
  def inspect = "#<Method: #{owner}##{name}>"
  alias to_s inspect

  def to_proc
    method = self
    case parameters.all? { |kind, _| kind == :req } && arity
    when 0 then ->(&block) { method.call(&block) }
    when 1 then ->(only, &block) { method.call(only, &block) }
    when 2 then ->(first, second, &block) { method.call(first, second, &block) }
    else ->(*args, **options, &block) { method.call(*args, **options, &block) }
    end
  end
end

class UnboundMethod
  def bind(receiver) = __bind(receiver)
  def bind_call(receiver, ...) = __bind(receiver).call(...)
  def hash = original_name.hash
  def inspect = "#<UnboundMethod: #{owner}##{name}>"
  alias to_s inspect
end
