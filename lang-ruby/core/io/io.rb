# A descriptor of the scope's. The scope holds back small writes to a file, unless it is in `sync`.
class IO
  SEEK_SET = 0
  SEEK_CUR = 1
  SEEK_END = 2
  NULL = "/dev/null".freeze

  def self.try_convert(value) = Kernel.__try_convert(value, IO, :to_io)
  def self.for_fd(...) = new(...)

  def self.open(*args, **options)
    io = new(*args, **options)
    return io unless block_given?

    begin
      yield io
    ensure
      io.close unless io.closed?
    end
  end

  def self.sysopen(path, mode = nil, permissions = nil)
    File.__open(path, Mode.new(mode, {}).flags, permissions || 0o666)
  end

  def self.read(path, count = nil, offset = nil, **options)
    File.open(path, **options) do |file|
      file.seek(offset) if offset
      file.read(count)
    end
  end

  def self.write(path, text, offset = nil, mode: offset ? File::WRONLY | File::CREAT : "w", perm: nil, **options)
    File.open(path, mode, perm, **options) do |file|
      file.seek(offset) if offset
      file.write(text)
    end
  end

  def self.binread(path, count = nil, offset = nil) = read(path, count, offset, mode: "rb")
  def self.binwrite(path, text, offset = nil, **options) = write(path, text, offset, binmode: true, **options)

  def self.readlines(path, *args, chomp: false, **options)
    File.open(path, **options) { |file| file.readlines(*args, chomp:) }
  end

  def self.foreach(path, *args, chomp: false, **options, &block)
    return to_enum(:foreach, path, *args, chomp:, **options) unless block

    File.open(path, **options) { |file| file.each_line(*args, chomp:, &block) }
    nil
  end

  def self.copy_stream(source, destination, count = nil, offset = nil)
    if __names_file?(source, :read, :readpartial)
      File.open(source, "rb") { |file| copy_stream(file, destination, count, offset) }
    elsif __names_file?(destination, :write)
      File.open(destination, "wb") { |file| copy_stream(source, file, count, offset) }
    else
      offset ? __copy_from(offset, source, destination, count) : __copy(source, destination, count)
    end
  end

  def self.__names_file?(place, *methods)
    return false if place.respond_to?(:to_io)

    place.respond_to?(:to_path) || methods.none? { |method| place.respond_to?(method) }
  end

  def self.__copy_from(offset, source, destination, count)
    raise ArgumentError, "cannot specify src_offset for non-IO" unless source.respond_to?(:to_io)

    position = source.pos
    source.pos = offset
    __copy(source, destination, count).tap { source.pos = position }
  end

  def self.__copy(source, destination, count)
    read = source.respond_to?(:readpartial) ? :readpartial : :read
    copied = 0
    until copied == count || !(bytes = source.__send__(read, [count && (count - copied), 65_536].compact.min, "".b))
      destination.write(bytes)
      copied += bytes.bytesize
    end
    copied
  rescue EOFError
    copied
  end

  def self.pipe(*encodings)
    ends = __pipe.zip(%w[r w]).map { |descriptor, mode| new(descriptor, mode) }
    ends[0].set_encoding(*encodings) unless encodings.empty?
    ends[1].sync = true
    return ends unless block_given?

    begin
      yield ends
    ensure
      ends.each(&:close)
    end
  end

  def self.select(readers, writers = nil, _errors = nil, seconds = nil)
    ready = nil
    Thread.__poll(seconds) do
      readable = Array(readers).select { |io| io.to_io.__readable? }
      ready = [readable, Array(writers).select { |io| io.to_io.__writable? }, []]
      !ready.all?(&:empty?)
    end && ready || nil
  end

  def initialize(descriptor, mode = nil, autoclose: true, path: nil, **options)
    @__descriptor = Kernel.__to_int(descriptor)
    @__path = path
    __use(Mode.new(mode || ("r+" unless options[:mode]), options))
    self.autoclose = autoclose
  end

  def __use(mode)
    @__reads = mode.reads?
    @__writes = mode.writes?
    @__is_binary = mode.binary?
    @__unifies_newlines = mode.unifies_newlines?
    @__written_newline = mode.written_newline
    @__external = mode.external
    @__internal = mode.internal
    set_encoding_by_bom if mode.drops_mark?
  end

  def __standard(descriptor)
    @__descriptor = descriptor
    @__path = %w[<STDIN> <STDOUT> <STDERR>][descriptor]
    @__reads = descriptor == 0
    @__writes = descriptor != 0
    @__sync = descriptor == 2
    self
  end

  def initialize_copy(original)
    @__descriptor = IO.__duplicate(original.fileno)
    @__closer = IO.__closer(@__descriptor)
    @__buffer = @__buffer.dup
  end

  def fileno = @__descriptor || raise(IOError, "closed stream")
  alias to_i fileno
  def to_io = self
  def path = @__path.dup
  alias to_path path
  def pid = @__pid
  def tty? = IO.__terminal?(fileno)
  alias isatty tty?
  def stat = File::Stat.allocate.__from(IO.__facts(fileno))
  def inspect = "#<#{self.class}:#{@__path || ("fd #{@__descriptor}" unless closed?)}#{" (closed)" if closed?}>"
  def sync = @__sync || false
  def autoclose? = !@__closer.nil?
  def close_on_exec? = true
  def binmode? = @__is_binary || false
  def external_encoding = @__external || (Encoding.default_external unless @__writes)
  def internal_encoding = @__internal

  def sync=(is_immediate)
    IO.__flush if is_immediate
    @__sync = is_immediate ? true : false
  end

  def autoclose=(closes)
    IO.__disarm(@__closer) if @__closer
    @__closer = (IO.__closer(fileno) if closes && fileno > 2)
  end

  def binmode
    @__is_binary = true
    @__unifies_newlines = @__written_newline = nil
    set_encoding(Encoding::BINARY)
  end

  def set_encoding(external, internal = nil, **)
    mode = Mode.new(nil, encoding: external, internal_encoding: internal)
    @__external = mode.external
    @__internal = (mode.internal unless mode.internal == mode.external)
    self
  end

  def write(*values)
    raise IOError, closed? ? "closed stream" : "not opened for writing" unless @__writes

    seek(0, SEEK_CUR) if @__buffer && !@__writer && File === self
    count = 0
    values.each { |value| count += IO.__write(@__writer&.fileno || @__descriptor, __outgoing(value), !@__sync) }
    IO.__flush if @__sync
    count
  end

  def syswrite(text) = write(text).tap { IO.__flush }

  def write_nonblock(text, **) = syswrite(text)

  def __outgoing(value)
    text = String === value ? value : "#{value}"
    text = text.encode(newline: @__written_newline) if @__written_newline
    is_raw = @__external.nil? || @__external == Encoding::BINARY || text.encoding == Encoding::BINARY
    is_raw ? text : text.encode(@__external)
  end

  def flush
    IO.__flush if fileno
    self
  end

  def fsync = IO.__sync(fileno) || 0
  alias fdatasync fsync
  def __writable? = IO.__ready?(fileno, true)

  def wait_writable(seconds = nil) = (self if Thread.__poll(seconds) { __writable? })

  def pos = IO.__seek(fileno, 0, SEEK_CUR) - __waiting
  alias tell pos
  def rewind = @__lineno = seek(0)

  def pos=(offset)
    seek(offset)
  end

  def seek(offset, whence = SEEK_SET)
    whence = %i[SET CUR END].index(whence) || whence
    IO.__seek(fileno, Kernel.__to_int(offset) - (whence == SEEK_CUR ? __waiting : 0), whence)
    @__buffer = nil
    0
  end

  def sysseek(...) = seek(...) && pos

  def reopen(other, mode = nil)
    return File.open(other, mode || (@__writes ? "w" : "r")) { |file| reopen(file) } unless other.respond_to?(:to_io)

    IO.__flush
    IO.__redirect(fileno, other.to_io.fileno)
    @__reads, @__writes, @__path = other.to_io.__access
    @__buffer = nil
    self
  end

  def __access = [@__reads, @__writes, @__path]
  def closed? = @__descriptor.nil?

  def close
    return if closed?

    @__writer&.close
    self.autoclose = false
    descriptor = @__descriptor
    @__descriptor = @__reads = @__writes = @__buffer = nil
    IO.__close(descriptor)
    Process.wait(@__pid) if @__pid
    nil
  end

  def close_read = @__writer ? @__reads = nil : close

  def close_write
    return close unless @__writer

    @__writes = false
    @__writer.close
  end
end
