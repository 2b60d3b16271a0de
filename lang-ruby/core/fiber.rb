# A fiber is resumed with a Proc, which it calls to get its arguments, to raise, or to die.
class Fiber
  def self.current = ($__fiber ||= allocate)

  def self.yield(*values)
    Kernel.raise FiberError, "attempt to yield on a not resumed fiber" unless $__fiber&.__stack
    __suspend(values.size > 1 ? values : values[0]).call
  end

  def self.[](key) = current.__storage[Kernel.__to_sym(key)]

  def self.[]=(key, value)
    current.__storage.merge!(Kernel.__to_sym(key) => value).compact!
  end

  def initialize(storage: true, &body)
    Kernel.raise ArgumentError, "tried to create Proc object without a block" unless body
    @__storage = (storage == true ? $__fiber&.storage : storage && Kernel.__to_hash(storage).dup)
    @__stack = Fiber.__stack { |_message| __run(body) }
  end

  def __run(body)
    @__die = Kernel.proc { return }
    body.call(*@__arguments)
  end

  def __stack = @__stack
  def __storage = (@__storage ||= {})
  def storage = __storage.dup
  def __state = @__stack && !@__is_killed ? Fiber.__state(@__stack) : (@__stack ? :terminated : :resumed)
  def alive? = __state != :terminated
  def inspect = "#{__address_form.chop} (#{__state})>"

  def resume(*values)
    @__arguments = values
    __switch { values.size > 1 ? values : values[0] }
  end

  def raise(...)
    Kernel.raise FiberError, "cannot raise exception on unborn fiber" if __state == :created
    begin
      Kernel.raise(...)
    rescue Exception => e
      equal?(Fiber.current) ? Kernel.raise : __switch { Kernel.raise(e) }
    end
  end

  def kill
    case __state
    when :created then @__is_killed = true
    when :suspended then __switch(&@__die)
    when :resumed then @__die&.call
    end
    self
  end

  def __switch(&message)
    outer = $__fiber
    catcher = $__catcher
    case __state
    when :terminated then Kernel.raise FiberError, "attempt to resume a terminated fiber"
    when :resumed
      Kernel.raise FiberError, "attempt to resume #{equal?(outer) ? "the current" : "a resuming"} fiber"
    end
    begin
      $__fiber = self
      $__catcher = @__catcher
      Fiber.__resume(@__stack, message)
    ensure
      @__catcher = $__catcher
      $__fiber = outer
      $__catcher = catcher
    end
  end
end
