# Threads are fibers that take turns. One runs until it joins, sleeps, passes, or waits for a Queue or Mutex.
class Thread
  def self.main = ($__main_thread ||= Thread.allocate)
  def self.current = $__thread || main
  def self.__others = ($__threads ||= [])
  def self.list = [main, *__others]
  def self.start(...) = new(...)
  def self.fork(...) = new(...)
  def self.exit = current.kill
  def self.pass = __wait(0) { false } && nil
  def self.handle_interrupt(_mask) = yield

  # Lets other threads run until the block is true, or for `seconds`. Returns the block's last value.
  def self.__wait(seconds = nil)
    deadline = seconds && (__now + seconds)
    until (done = yield)
      current.__pause(deadline)
      return yield || nil if deadline && __now >= deadline
    end
    done
  end

  def self.__now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

  # Tells the main thread's loop that something has happened, so that it neither sleeps nor sees a deadlock.
  def self.__note_progress = $__has_progressed = true

  def initialize(*args, &body)
    Kernel.raise ThreadError, "must be called with a block" unless body

    @__fiber = Fiber.new do
      @__value = body.call(*args)
    rescue Exception => e
      @__error = e
      $stderr.write("#{inspect} terminated with exception:\n#{e.full_message}") if report_on_exception
    ensure
      Thread.__others.delete(self)
      Thread.__note_progress
    end
    Thread.__others << self
    __run { @__fiber.resume }
  end

  def __run
    outer = $__thread
    $__thread = self
    yield
  ensure
    $__thread = outer
  end

  def __deadline = @__deadline
  def __turn = (__run { @__fiber.resume } if @__fiber.__state == :suspended)

  def __pause(deadline)
    @__deadline = deadline
    if @__fiber
      Kernel.raise ThreadError, "dlr cannot switch threads from inside a Fiber" unless Fiber.current.equal?(@__fiber)
      Fiber.yield
    else
      __run_others
    end
    Thread.__note_progress if deadline && Thread.__now >= deadline
    Kernel.raise(*@__interrupt.tap { @__interrupt = nil }) if @__interrupt
  end

  def __run_others
    $__has_progressed = false
    Thread.__others.dup.each(&:__turn)
    return if $__has_progressed

    earliest = Thread.list.filter_map(&:__deadline).min or Kernel.raise ThreadError, "No live threads left. Deadlock?"
    Kernel.__sleep([earliest - Thread.__now, 0].max)
  end

  def join(seconds = nil)
    Kernel.raise ThreadError, "Target thread must not be current thread" if equal?(Thread.current)
    return unless Thread.__wait(seconds) { !alive? }

    @__error ? Kernel.raise(@__error) : self
  end

  def value = join && @__value
  def alive? = @__fiber.nil? || @__fiber.alive?
  def stop? = !equal?(Thread.current)
  def status = alive? ? (stop? ? "sleep" : "run") : (false unless @__error)
  def inspect = "#{__address_form.chop} #{status || "dead"}>"
  def __woken? = @__is_woken.tap { @__is_woken = false }
  def wakeup = (@__is_woken = Thread.__note_progress) && self
  alias run wakeup

  def kill
    @__fiber ? __run { @__fiber.kill } : Kernel.exit
    self
  end
  alias exit kill
  alias terminate kill

  def raise(*details)
    Kernel.raise(*details) if equal?(Thread.current)
    @__interrupt = details
    @__fiber ? __turn : Thread.__note_progress
    nil
  end

  def __variables = (@__variables ||= {})
  def [](key) = __variables[Kernel.__to_sym(key)]

  def []=(key, value)
    __variables[Kernel.__to_sym(key)] = value
  end

  def key?(key) = __variables.key?(Kernel.__to_sym(key))
  def keys = __variables.keys
  def fetch(key, ...) = __variables.fetch(Kernel.__to_sym(key), ...)
  alias thread_variable_get []
  alias thread_variable_set []=
  def name = @__name
  def report_on_exception = @__reports != false

  def name=(name)
    @__name = name
  end

  def report_on_exception=(reports)
    @__reports = reports
  end
end

class Thread::Mutex
  def locked? = !@__owner.nil? && @__owner.alive?
  def owned? = @__owner.equal?(Thread.current)
  def try_lock = !locked? && !(@__owner = Thread.current).nil?
  def lock = owned? ? raise(ThreadError, "deadlock; recursive locking") : Thread.__wait { try_lock } && self

  def unlock
    raise ThreadError, "Attempt to unlock a mutex which is not locked" unless locked?
    raise ThreadError, "Attempt to unlock a mutex which is locked by another thread/fiber" unless owned?

    @__owner = nil
    Thread.__note_progress && self
  end

  def synchronize
    lock
    begin
      yield
    ensure
      unlock
    end
  end

  def sleep(seconds = nil)
    unlock
    begin
      Kernel.sleep(seconds)
    ensure
      lock
    end
  end
end

class Thread::ConditionVariable
  def __waiting = (@__waiting ||= [])
  def signal = __waiting.shift&.wakeup.then { self }
  def broadcast = __waiting.each(&:wakeup).clear && self

  def wait(mutex, seconds = nil)
    __waiting << Thread.current
    mutex.sleep(seconds)
  ensure
    __waiting.delete(Thread.current)
  end
end

class Thread::Queue
  def initialize(items = [])
    @__items = items.to_a.dup
    @__waiting = 0
  end

  def push(item)
    raise ClosedQueueError, "queue closed" if closed?

    @__items << item
    Thread.__note_progress && self
  end
  alias << push
  alias enq push

  def pop(is_non_blocking = false, timeout: nil)
    raise ThreadError, "queue empty" if is_non_blocking && empty?

    __await(timeout) { !empty? || closed? }
    Thread.__note_progress
    @__items.shift
  end
  alias shift pop
  alias deq pop

  def __await(seconds, &)
    @__waiting += 1
    Thread.__wait(seconds, &)
  ensure
    @__waiting -= 1
  end

  def size = @__items.size
  alias length size
  def empty? = @__items.empty?
  def clear = @__items.clear && self
  def close = (@__is_closed = Thread.__note_progress) && self
  def closed? = @__is_closed || false
  def num_waiting = @__waiting
end

class Thread::SizedQueue
  def initialize(max)
    super()
    self.max = max
  end

  def max = @__max

  def max=(max)
    @__max = Kernel.__to_int(max) > 0 ? Kernel.__to_int(max) : raise(ArgumentError, "queue size must be positive")
  end

  def push(item, is_non_blocking = false, timeout: nil)
    raise ThreadError, "queue full" if is_non_blocking && size >= max && !closed?

    super(item) if __await(timeout) { size < max || closed? }
  end
  alias << push
  alias enq push
end
