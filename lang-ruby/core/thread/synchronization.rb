class Thread::Mutex
  def locked? = !@__owner.nil? && @__owner.__thread.alive?
  def owned? = @__owner.equal?(Fiber.current)

  def try_lock
    return false if locked?

    @__owner = Fiber.current
    true
  end

  def lock
    return self if try_lock
    raise ThreadError, "deadlock; recursive locking" if owned?
    if @__owner.__thread.equal?(Thread.current)
      raise ThreadError, "deadlock; lock already owned by another fiber belonging to the same thread"
    end

    Thread.__wait { !locked? } until try_lock
    self
  end

  def unlock
    raise ThreadError, "Attempt to unlock a mutex which is not locked" unless locked?
    raise ThreadError, "Attempt to unlock a mutex which is locked by another thread/fiber" unless owned?

    @__owner = nil
    self
  end

  def synchronize
    raise ThreadError, "must be called with a block" unless block_given?

    lock
    begin
      yield
    ensure
      unlock
    end
  end

  def sleep(duration = nil)
    seconds = Kernel.__interval(duration)
    start = Thread.__now
    unlock
    begin
      (Thread.__now - start).round if Thread.current.__sleep(seconds)
    ensure
      Thread.handle_interrupt(Object => :never) { lock }
    end
  end
end

class Thread::ConditionVariable
  def __waiting = @__waiting ||= []
  def marshal_dump = raise(TypeError, "can't dump #{self.class}")

  def signal
    __waiting.shift&.__wake
    self
  end

  def broadcast
    __waiting.each(&:__wake).clear
    self
  end

  def wait(mutex, seconds = nil)
    __waiting << Thread.current
    mutex.sleep(seconds)
  ensure
    __waiting.delete(Thread.current)
  end
end

class Thread::Queue
  def initialize(items = [])
    @__items = Kernel.__convert(items, Array, :to_a).dup
    @__waiting = 0
  end

  def push(item)
    raise ClosedQueueError, "queue closed" if closed?

    @__items << item
    self
  end
  alias << push
  alias enq push

  def pop(is_non_blocking = false, timeout: nil)
    seconds = __patience(is_non_blocking, timeout)
    raise ThreadError, "queue empty" if is_non_blocking && empty?

    __await(seconds) { !empty? || closed? } if empty?
    @__items.shift
  end
  alias shift pop
  alias deq pop

  def __patience(is_non_blocking, timeout)
    return if timeout.nil?
    raise ArgumentError, "can't set a timeout if non_block is enabled" if is_non_blocking
    return Kernel.__to_float(timeout) if Numeric === timeout

    raise TypeError, "no implicit conversion to float from #{Kernel.__describe(timeout).downcase}"
  end

  def __await(seconds, &)
    @__waiting += 1
    Thread.__wait(seconds, &)
  ensure
    @__waiting -= 1
  end

  def size = @__items.size
  alias length size
  def empty? = @__items.empty?
  def closed? = @__is_closed || false
  def num_waiting = @__waiting
  def freeze = raise(TypeError, "cannot freeze #{inspect}")
  def marshal_dump = raise(TypeError, "can't dump #{self.class}")

  def clear
    @__items.clear
    self
  end

  def close
    @__is_closed = true
    self
  end
end

class Thread::SizedQueue
  def initialize(max)
    super()
    self.max = max
  end

  def max = @__max

  def max=(max)
    max = Kernel.__to_int(max)
    @__max = max > 0 ? max : raise(ArgumentError, "queue size must be positive")
  end

  def push(item, is_non_blocking = false, timeout: nil)
    seconds = __patience(is_non_blocking, timeout)
    raise ThreadError, "queue full" if is_non_blocking && size >= max && !closed?

    super(item) if __await(seconds) { size < max || closed? }
  end
  alias << push
  alias enq push
end
