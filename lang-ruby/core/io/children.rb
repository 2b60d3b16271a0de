# Child processes, which the host must grant.
module Process
  WNOHANG = 1
  SHELL_SYNTAX_ = /[*?{}\[\]<>()~&|\\$;'`"\n#]|\A\s*(?:\w+=|(?:exit|exec|cd|export|set|unset|eval|\.|:)(?:\s|\z))/

  def self.last_status = Thread.current.__child_status
  def self.fork(*) = raise(NotImplementedError, "dlr cannot fork, since the process is its host's")
  def self.exec(*) = raise(NotImplementedError, "dlr cannot exec, since the process is its host's")

  def self.spawn(*words)
    options = Hash === words.last ? words.pop : {}
    changes = Hash === words.first ? words.shift : {}
    environment = (options[:unsetenv_others] ? {} : ENV.to_h).merge(changes).compact
    opened = []
    streams = __streams(options, opened)
    IO.__flush
    __spawn(__words(words), environment.flatten.map { |part| Kernel.__to_str(part) }, options[:chdir], streams)
  ensure
    opened&.each(&:close)
  end

  def self.__words(words)
    raise ArgumentError, "wrong number of arguments (given 0, expected 1+)" if words.empty?
    return [Array(words[0])[0], *words.drop(1)].map { |word| File.path(word) } if words.size > 1 || Array === words[0]

    line = Kernel.__to_str(words[0])
    raise Errno::ENOENT, line if line.b.strip.empty?

    line.b.match?(SHELL_SYNTAX_) ? ["/bin/sh", "-c", line] : line.b.split
  end

  def self.__descriptor(stream) = %i[in out err].index(stream) || (Integer === stream ? stream : stream.to_io.fileno)

  # The descriptors for the child's three streams. Files that it opens for them are added to `opened`.
  def self.__streams(options, opened)
    streams = [0, 1, 2]
    redirections = options.except(:chdir, :unsetenv_others, :close_others, :exception)
    shared, own = redirections.partition { |_, target| Array === target && target[0] == :child }
    (own + shared).each do |sources, target|
      numbers = (Array === sources ? sources : [sources]).map { |source| __redirected(source) }
      descriptor = __target(target, numbers[0], streams, opened)
      numbers.each { |number| streams[number] = descriptor }
    end
    streams
  end

  def self.__redirected(source)
    number = __descriptor(source) unless Symbol === source && !%i[in out err].include?(source)
    number && number <= 2 ? number : raise(NotImplementedError, "dlr cannot give a child the option #{source.inspect}")
  end

  def self.__target(target, number, streams, opened)
    case target
    in [:child, other] then streams[__descriptor(other)]
    in :close then __target(IO::NULL, number, streams, opened)
    in String then __target([target, number == 0 ? "r" : "w"], number, streams, opened)
    in Array then opened.push(File.new(*target)).last.fileno
    else __descriptor(target)
    end
  end

  def self.wait2(pid = -1, flags = 0)
    pid = (pid if pid > 0)
    may_block = !flags&.anybits?(WNOHANG)
    ended = __wait(pid, may_block && !$__threads)
    Thread.__poll { ended ||= __wait(pid, false) } if may_block && !ended
    Thread.current.__child_status = ended && Status.__new(*ended)
    [ended[0], last_status] if ended
  end

  def self.wait(...) = wait2(...)&.first
  singleton_class.alias_method :waitpid, :wait
  singleton_class.alias_method :waitpid2, :wait2
  def self.detach(pid) = Thread.new { wait2(pid).last }

  def self.kill(signal, *pids)
    number = Signal.__number(signal)
    pids.each { |pid| pid == self.pid ? Signal.__deliver(number) : __signal(pid, number) }.size
  end
end

class Process::Status
  def initialize(pid, status)
    @__pid = pid
    @__status = status
  end

  def pid = @__pid
  def to_i = @__status
  def ==(other) = to_i == (Process::Status === other ? other.to_i : other)
  def exited? = @__status & 0x7f == 0
  def signaled? = !exited?
  def stopped? = false
  def stopsig = nil
  def coredump? = signaled? && @__status.anybits?(0x80)
  def exitstatus = (@__status >> 8 if exited?)
  def termsig = (@__status & 0x7f if signaled?)
  def success? = (exitstatus == 0 if exited?)
  def to_s = "pid #{pid} #{exited? ? "exit #{exitstatus}" : "SIG#{Signal.signame(termsig)} (signal #{termsig})"}"
  def inspect = "#<Process::Status: #{self}>"
end

class IO
  def self.popen(*args, **options)
    options = args.pop.merge(options) if Hash === args.last
    environment = Hash === args.first ? [args.shift] : []
    command, mode = args
    words = Array === command ? command.dup : [command]
    options = words.pop.merge(options) if Hash === words.last
    environment = [words.shift] if Hash === words.first
    words = [[words[0], words[0]]] if Array === command && words.size == 1 && !(Array === words[0])
    settings = options.slice(:mode, :encoding, :external_encoding, :internal_encoding, :binmode)
    io = allocate.__start_child(environment + words, Mode.new(mode, settings), options.except(*settings.keys))
    return io unless block_given?

    begin
      yield io
    ensure
      io.close
    end
  end

  def __start_child(words, mode, options)
    reader, child_output = IO.pipe if mode.reads?
    child_input, writer = IO.pipe if mode.writes?
    @__pid = Process.spawn(*words, { in: child_input, out: child_output }.compact.merge(options))
    @__writer = writer.dup if reader && writer
    @__descriptor = IO.__duplicate((reader || writer).fileno)
    self.autoclose = self.sync = true
    __use(mode)
    self
  ensure
    [reader, writer, child_input, child_output].each { |pipe| pipe&.close }
  end
end

module Kernel
  module_function

  def fork(*) = Process.fork
  def exec(*) = Process.exec
  def spawn(...) = Process.spawn(...)
  def `(command) = IO.popen(Kernel.__to_str(command), &:read)

  def system(*words)
    is_strict = Hash === words.last && words.last[:exception]
    status = Process.wait2(Process.spawn(*words)).last
    return status.success? || false if status.success? || !is_strict

    Kernel.raise "Command failed with #{status.to_s.sub(/\Apid \d+ /, "")}: #{words.grep(String).first}"
  rescue Errno::ENOENT
    Thread.current.__child_status = Process::Status.__new(0, 127 << 8)
    Kernel.raise if is_strict
  end
end
