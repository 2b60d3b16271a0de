class Monitor
  def initialize
    @mutex = Mutex.new
    @depth = 0
  end

  def try_enter = (@mutex.owned? || @mutex.try_lock) && (@depth += 1).positive?
  def mon_locked? = @mutex.locked?
  def mon_owned? = @mutex.owned?

  def enter
    @mutex.lock unless @mutex.owned?
    @depth += 1
    nil
  end

  def exit
    raise ThreadError, "current thread not owner" unless @mutex.owned?

    @mutex.unlock if (@depth -= 1).zero?
    nil
  end

  def synchronize
    enter
    begin
      yield
    ensure
      self.exit
    end
  end
  alias mon_synchronize synchronize
end

module MonitorMixin
  def mon_initialize = @mon_data = Monitor.new
  def mon_synchronize(&) = (@mon_data || mon_initialize).synchronize(&)
  alias synchronize mon_synchronize
end
