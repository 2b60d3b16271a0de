class Monitor
  def initialize
    @mutex = Mutex.new
    @depth = 0
  end

  def try_enter = (@mutex.owned? || @mutex.try_lock) && (@depth += 1).positive?
  alias try_mon_enter try_enter
  alias mon_try_enter try_enter
  def mon_locked? = @mutex.locked?
  def mon_owned? = @mutex.owned?
  def mon_check_owner = (raise ThreadError, "current thread not owner" unless @mutex.owned?)
  def new_cond = MonitorMixin::ConditionVariable.new(self)

  def enter
    unless @mutex.owned?
      @mutex.lock
      @depth = 0
    end
    @depth += 1
    nil
  end
  alias mon_enter enter

  def exit
    mon_check_owner
    @mutex.unlock if (@depth -= 1).zero?
    nil
  end
  alias mon_exit exit

  def synchronize
    enter
    begin
      yield
    ensure
      mon_exit
    end
  end
  alias mon_synchronize synchronize

  def wait_for_cond(condition, seconds)
    depth = @depth
    condition.wait(@mutex, seconds) ? true : false
  ensure
    @depth = depth
  end
end

module MonitorMixin
  class ConditionVariable
    def initialize(monitor)
      @monitor = monitor
      @condition = Thread::ConditionVariable.new
    end

    def wait(seconds = nil) = @monitor.mon_check_owner || @monitor.wait_for_cond(@condition, seconds)
    def wait_while = (wait while yield)
    def wait_until = (wait until yield)
    def signal = @monitor.mon_check_owner || @condition.signal
    def broadcast = @monitor.mon_check_owner || @condition.broadcast
  end

  def self.extend_object(object)
    super
    object.__send__(:mon_initialize)
  end

  %i[mon_try_enter try_mon_enter mon_enter mon_exit mon_locked? mon_owned? new_cond].each do |name|
    define_method(name) { (@mon_data || mon_initialize).__send__(name) }
  end

  def mon_synchronize(&) = (@mon_data || mon_initialize).synchronize(&)
  alias synchronize mon_synchronize

  private

  def initialize(...)
    super
    mon_initialize
  end

  def mon_initialize = @mon_data = Monitor.new
  def mon_check_owner = @mon_data.mon_check_owner
end
