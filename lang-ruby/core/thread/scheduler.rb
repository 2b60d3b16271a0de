# Threads are fibers that take turns. Each of the others runs when the main thread waits, until it waits in its turn.
# A thread that never waits is made to at the end of its time slice.
class Thread
  POLL_SECONDS_ = 0.002

  def self.__others = $__threads ||= []
  def self.__now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

  def self.pass
    current.__take_turns
    nil
  end

  def self.__preempt
    return if __others.empty?

    Kernel.__start_time_slice
    pass
  end

  # Lets other threads run until the block is true, or for `seconds`. Says whether it became true.
  def self.__wait(seconds = nil, &condition) = current.__wait(seconds && (__now + seconds), condition)

  # As `__wait`, for a condition that the world outside makes true.
  def self.__poll(seconds = nil, &)
    deadline = seconds ? __now + seconds : Float::INFINITY
    while true
      return true if __wait((deadline - __now).clamp(0, POLL_SECONDS_), &)
      return false if __now >= deadline
    end
  end

  def __wait(deadline, condition)
    until condition.call
      return false if deadline && Thread.__now >= deadline

      __take_turns(condition, deadline)
    end
    true
  end

  def __take_turns(condition = nil, deadline = nil)
    @__condition = condition
    @__deadline = deadline
    begin
      __switch_away
      __answer_for_locations if @__locations == :wanted
    ensure
      @__condition = @__deadline = nil
    end
    __handle_interrupts(!condition.nil?)
  end

  def __switch_away
    return __run_others if @__fiber.nil? && (Fiber.__running.nil? || Fiber.current.__thread.equal?(self))

    Fiber.__suspend(Fiber::Request_.new)
  end

  # Only a running thread can look at its stack, so this one is woken to do that.
  def __ask_for_locations
    return [] if @__fiber&.__state == :created

    @__locations = :wanted
    Thread.__wait { @__is_dead || @__locations != :wanted }
    @__is_dead ? [] : @__locations
  end

  def __answer_for_locations = @__locations = Kernel.__caller_locations(0, nil, true)
  def __deadline = @__deadline

  def __ready?
    return true if @__locations == :wanted

    @__condition.nil? || __next_interrupt(true) || (@__deadline && Thread.__now >= @__deadline) || @__condition.call
  end

  def __turn
    return false unless %i[created suspended].include?(@__fiber.__state) && __ready?

    Fiber.__resume(@__fiber.__stack, nil)
    true
  end

  def __run_others
    while true
      has_run = Thread.__others.dup.count(&:__turn) > 0
      return if __ready?
      next if has_run

      earliest = Thread.list.filter_map(&:__deadline).min
      Kernel.raise Fatal_, "No live threads left. Deadlock?" unless earliest
      Kernel.__sleep([earliest - Thread.__now, 0].max)
    end
  end

  # An interrupt is an exception to raise, or nil to die.
  def __interrupt(error)
    (@__interrupts ||= []) << error
    equal?(Thread.current) ? __handle_interrupts(false) : Thread.pass
  end

  def __masks = @__masks ||= []

  def __timing(error)
    kinds = error.nil? ? Integer.ancestors : error.class.ancestors
    __masks.reverse_each { |mask| kinds.each { |kind| return mask[kind] if mask.key?(kind) } }
    :immediate
  end

  # The position of the first interrupt that may be handled now.
  def __next_interrupt(is_blocked)
    @__interrupts&.index { |error| __timing(error) == :immediate || (is_blocked && __timing(error) == :on_blocking) }
  end

  def __handle_interrupts(is_blocked)
    position = __next_interrupt(is_blocked) or return
    error = @__interrupts.delete_at(position)
    error ? error.__raise : __die
  end

  def self.handle_interrupt(mask)
    thread = current
    thread.__masks << mask
    begin
      thread.__handle_interrupts(false)
      yield
    ensure
      thread.__masks.pop
      thread.__handle_interrupts(false)
    end
  end

  def self.pending_interrupt?(*) = current.pending_interrupt?
  def pending_interrupt?(*) = !(@__interrupts.nil? || @__interrupts.empty?)

  def __sleep(seconds)
    @__is_woken = false
    Thread.__wait(seconds) { @__is_woken }
  end

  def __wake = @__is_woken = true
end
