# There is one thread, so these only keep its variables and track what it holds.
class Thread
  def self.current = ($__thread ||= allocate)
  def self.main = current
  def self.new(*) = raise(NotImplementedError, "dlr does not support starting threads yet")
  def self.start(...) = new(...)

  def __variables = (@__variables ||= {})
  def [](key) = __variables[key.to_sym]

  def []=(key, value)
    __variables[key.to_sym] = value
  end

  def key?(key) = __variables.key?(key.to_sym)
  alias thread_variable_get []
  alias thread_variable_set []=
  def alive? = true
end

class Thread::Mutex
  def locked? = @__is_locked || false
  alias owned? locked?
  def try_lock = !locked? && (@__is_locked = true)
  def lock = try_lock ? self : raise(ThreadError, "deadlock; recursive locking")

  def unlock
    raise ThreadError, "Attempt to unlock a mutex which is not locked" unless locked?

    @__is_locked = false
    self
  end

  def synchronize
    lock
    begin
      yield
    ensure
      unlock
    end
  end
end
