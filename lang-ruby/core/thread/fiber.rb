# A fiber is switched to with a Proc, which it calls to get its arguments, to raise, or to die.
#
# Only a fiber's resumer can switch away from it. So to transfer, or to let another thread run, it suspends itself with
# a Request, which the resumer carries out.
class Fiber
  Request_ = Struct.new(:target, :message)

  def self.current = __running || $__root_fiber ||= allocate.__root(Thread.main)
  def self.blocking? = current.blocking? && 1
  def self.blocking = current.__blocking { yield current }
  def self.scheduler = nil
  def self.current_scheduler = nil
  def self.schedule(*) = Kernel.raise("No scheduler is available!")
  def self.set_scheduler(scheduler) = scheduler && Kernel.raise(NotImplementedError, "dlr has no fiber scheduler")
  def self.[](key) = current.__storage[Kernel.__to_sym(key)]

  def self.[]=(key, value)
    current.__storage.merge!(Kernel.__to_sym(key) => value).compact!
  end

  def self.yield(*values)
    fiber = __running
    Kernel.raise FiberError, "attempt to yield on a not resumed fiber" if fiber.nil? || fiber.__root?

    fiber.__yield(values.size > 1 ? values : values[0])
  end

  def initialize(blocking: false, storage: true, &body)
    Kernel.raise ArgumentError, "tried to create Proc object without a block" unless body

    parent = Fiber.current
    @__body = body
    @__thread = parent.__thread
    @__is_blocking = blocking
    @__storage = storage == true ? parent.__inherited_storage : __checked_storage(storage)
    @__stack = Fiber.__stack(self)
  end

  # Makes it the first fiber of `thread`.
  def __root(thread)
    @__thread = thread
    @__is_root = @__is_blocking = true
    self
  end

  def __run(_message)
    @__die = Kernel.proc { return }
    @__body.call(*@__arguments)
  end

  def __root? = @__is_root
  def __thread = @__thread
  def __stack = @__stack
  def __storage = @__storage ||= {}
  def __inherited_storage = @__storage.dup
  def __locals = @__locals ||= {}
  def __catchers = @__catchers ||= []
  def blocking? = @__is_blocking ? true : false
  def alive? = __state != :terminated
  def __state = @__is_killed ? :terminated : (@__stack ? Fiber.__state(@__stack) : :resumed)

  def inspect
    state = __state == :resumed && !equal?(Fiber.current) ? :suspended : __state
    "#{__address_form.chop}#{" #{@__body.source_location&.join(":")}" if @__body} (#{state})>"
  end
  alias to_s inspect

  def __blocking
    was_blocking = @__is_blocking
    @__is_blocking = true
    yield
  ensure
    @__is_blocking = was_blocking
  end

  def storage = __check_current || __storage.dup

  def storage=(table)
    __check_current
    @__storage = __checked_storage(table)
  end

  def __check_current
    return if equal?(Fiber.current)

    Kernel.raise ArgumentError, "Fiber storage can only be accessed from the Fiber it belongs to"
  end

  def __checked_storage(table)
    return if table.nil?

    Kernel.raise ArgumentError, "storage must be a hash" unless Hash === table
    Kernel.raise FrozenError, "storage must not be frozen" if table.frozen?
    table.each_key do |key|
      Kernel.raise TypeError, "wrong argument type #{key.class} (expected Symbol)" unless Symbol === key
    end
    table.compact
  end

  def resume(*values)
    is_ready = @__stack && Fiber.__waiting?(@__stack) && !@__is_killed && !@__is_transferring
    __check_resumable unless is_ready && @__thread.equal?(Thread.current)
    __drive(__message(values))
  end

  def __check_resumable
    __check_switch("attempt to resume a terminated fiber")
    if __state == :resumed
      Kernel.raise FiberError, "attempt to resume #{equal?(Fiber.current) ? "the current" : "a resuming"} fiber"
    end
    Kernel.raise FiberError, "attempt to resume a transferring fiber" if @__is_transferring
  end

  def transfer(*values)
    __check_switch("dead fiber called")
    Kernel.raise FiberError, "attempt to transfer to a yielding fiber" if @__is_yielding
    __transfer(__message(values))
  end

  def __transfer(message)
    current = Fiber.current
    return message.call if equal?(current)

    current.__root? ? __drive(message) : current.__leave_for(Request_.new(self, message))
  end

  def __leave_for(request)
    @__is_transferring = true
    Fiber.__suspend(request).call
  ensure
    @__is_transferring = false
  end

  def __yield(value)
    @__is_yielding = true
    Fiber.__suspend(value).call
  ensure
    @__is_yielding = false
  end

  def __message(values)
    @__arguments = values
    Kernel.proc { values.size > 1 ? values : values[0] }
  end

  def __check_switch(words_if_dead)
    Kernel.raise FiberError, "uninitialized Fiber" unless @__thread
    Kernel.raise FiberError, words_if_dead unless alive?
    Kernel.raise FiberError, "fiber called across threads" unless @__thread.equal?(Thread.current)
  end

  # Runs it, and any fiber that it transfers to, until one yields or ends.
  def __drive(message)
    target = self
    while Request_ === (outcome = Fiber.__resume(target.__stack, message))
      next message = Thread.current.__switch_away unless outcome.target
      return outcome.message.call if outcome.target.equal?(Fiber.current)
      return Fiber.current.__leave_for(outcome) if outcome.target.__state == :resumed

      target = outcome.target
      message = outcome.message
    end
    outcome
  end

  def raise(*details, **options)
    has_cause = options.key?(:cause)
    error = Kernel.__prepare_exception(details, options)
    error.__with_cause($!) if Exception === error && error.cause.nil? && !error.equal?($!) && !has_cause
    Kernel.raise FiberError, "cannot raise exception on unborn fiber" if __state == :created
    __check_switch("dead fiber called")
    __interrupt(Kernel.proc { error.__raise })
  end

  def kill
    __check_switch("") if alive?
    @__is_killed = true if __state == :created
    __interrupt(@__die) if alive? && @__die
    self
  end

  def __interrupt(message)
    return message.call if equal?(Fiber.current)

    @__is_transferring || __state == :resumed ? __transfer(message) : __drive(message)
  end
end
