class Thread
  Fatal_ = Class.new(Exception).set_temporary_name("fatal")

  def self.main = $__main_thread ||= Thread.allocate
  def self.current = Fiber.__running&.__thread || main
  def self.list = [main, *__others]
  def self.start(*args, &body) = allocate.__start(args, body)
  singleton_class.alias_method :fork, :start
  def self.exit = current.kill
  def self.kill(thread) = thread.kill
  def self.abort_on_exception = $__threads_abort || false
  def self.report_on_exception = $__threads_report != false

  def self.abort_on_exception=(aborts)
    $__threads_abort = aborts ? true : false
  end

  def self.report_on_exception=(reports)
    $__threads_report = reports ? true : false
  end

  def self.stop
    Kernel.raise ThreadError, "stopping only thread\n\tnote: use sleep to stop forever" if __others.empty?
    current.__sleep(nil)
    nil
  end

  def self.each_caller_location(*range, &) = Kernel.caller_locations(*range).each(&) && nil

  def initialize(*args, &body) = __start(args, body)

  def __start(args, body)
    Kernel.raise ThreadError, "must be called with a block" unless body

    @__place = body.source_location
    @__reports = Thread.report_on_exception
    @__fiber = Fiber.new { __live(args, body) }.__root(self)
    Thread.__others << self
    Kernel.__start_time_slice
    self
  end

  def __live(args, body)
    @__exit = Kernel.proc { return }
    __handle_interrupts(false)
    @__value = body.call(*args)
  rescue SystemExit => e
    Thread.main.__interrupt(@__error = e)
  rescue Exception => e
    __fail(e)
  ensure
    Thread.__others.delete(self)
    @__is_dead = true
  end

  def __fail(error)
    @__error = error
    heading = "#{inspect} terminated with exception (report_on_exception is true):"
    $stderr.write("#{heading}\n#{error.full_message}") if @__reports
    Thread.main.__interrupt(error) if abort_on_exception || Thread.abort_on_exception
  end

  def __die
    Kernel.exit unless @__fiber
    @__is_dying = true
    Fiber.current.__root? ? @__exit.call : @__fiber.__transfer(@__exit)
  end

  def join(seconds = nil)
    Kernel.raise ThreadError, "Target thread must not be current thread" if equal?(Thread.current)
    Kernel.raise TypeError, "timeout must be non-negative Float or Integer" unless seconds.nil? || Numeric === seconds
    Thread.pass if seconds && alive?
    return unless Thread.__wait(seconds) { @__is_dead }

    @__error ? Kernel.raise(@__error) : self
  end

  def value = join && @__value
  def alive? = !@__is_dead && (@__fiber.nil? || @__fiber.alive?)
  def stop? = !alive? || status == "sleep"

  def status
    return @__error ? nil : false unless alive?
    return "sleep" if @__condition && !__ready?

    @__is_dying ? "aborting" : "run"
  end

  def inspect
    state = status == "sleep" && !@__deadline ? "sleep_forever" : status || "dead"
    "#{__address_form.chop}#{"@#{@__name}" if @__name}#{" #{@__place.join(":")}" if @__place} #{state}>"
  end
  alias to_s inspect

  def wakeup = alive? ? __wake && self : Kernel.raise(ThreadError, "killed thread")
  def run = wakeup.tap { Thread.pass }

  def kill
    __interrupt(nil) if alive? && !@__is_dying
    self
  end
  alias exit kill
  alias terminate kill

  def raise(*details, **options)
    __interrupt(Kernel.__prepare_exception(details, options)) if alive?
    nil
  end

  def __locals = (equal?(Thread.current) ? Fiber.current : @__fiber || $__root_fiber)&.__locals || {}
  def [](key) = __locals[Kernel.__to_sym(key)]
  def key?(key) = __locals.key?(Kernel.__to_sym(key))
  def keys = __locals.keys
  def fetch(key, ...) = __locals.fetch(Kernel.__to_sym(key), ...)

  def []=(key, value)
    __store(__locals, key, value)
  end

  def __variables = @__variables ||= {}
  def thread_variable_get(key) = __variables[Kernel.__to_sym(key)]
  def thread_variable_set(key, value) = __store(__variables, key, value)
  def thread_variable?(key) = __variables.key?(Kernel.__to_sym(key))
  def thread_variables = __variables.keys

  def __store(table, key, value)
    __check_frozen
    value.nil? ? table.delete(Kernel.__to_sym(key)) : table[Kernel.__to_sym(key)] = value
    value
  end

  def name = @__name
  def priority = @__priority || 0
  def group = (@__group || ThreadGroup::Default if alive?)
  def report_on_exception = @__reports != false
  def abort_on_exception = @__aborts || false
  def __child_status = @__child_status
  def backtrace(*range) = backtrace_locations(*range)&.map(&:to_s)

  def backtrace_locations(start = 0, *count)
    return unless alive?
    return Kernel.caller_locations(start, *count) if equal?(Thread.current)

    locations = __ask_for_locations
    Range === start ? locations[start] : locations[start, count[0] || locations.size]
  end

  def name=(name)
    @__name = name && Kernel.__to_str(name).dup.freeze
  end

  def priority=(priority)
    @__priority = Kernel.__to_int(priority).clamp(-3, 3)
  end

  def report_on_exception=(reports)
    @__reports = reports ? true : false
  end

  def abort_on_exception=(aborts)
    @__aborts = aborts ? true : false
  end

  def __child_status=(status)
    @__child_status = status
  end

  def __join_group(group) = @__group = group
end

class ThreadGroup
  Default = ThreadGroup.new

  def add(thread) = thread.__join_group(self)
  def list = Thread.list.select { |thread| equal?(thread.group) }
  def enclose = tap { @__is_enclosed = true }
  def enclosed? = @__is_enclosed || false
end
