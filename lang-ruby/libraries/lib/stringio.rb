class StringIO
  include IO::Writable
  include IO::Readable

  VERSION = "3.2.0".freeze
  MAX_LENGTH = (1 << 63) - 1
  SEEK_SET = 0
  SEEK_CUR = 1
  SEEK_END = 2

  # What a StringIO shares with its copies.
  Cursor = Struct.new(:string, :position, :lineno, :appends, :encoding)
  private_constant :Cursor

  def self.open(*args, **options)
    io = new(*args, **options)
    return io unless block_given?

    begin
      yield io
    ensure
      io.close
      io.__release
    end
  end

  def self.new(*, **)
    warn "#{self}::new() does not take block; use #{self}::open() instead", uplevel: 1 if block_given?
    super
  end

  def initialize(string = String.new(encoding: Encoding.default_external), mode = nil, **options)
    string &&= Kernel.__to_str(string)
    return __start_plainly(string) if string && mode.nil? && options.empty?

    __check_text_mode(mode || options[:mode], options)
    mode = IO::Mode.new(mode || (options[:mode] ? nil : (string.nil? || !string.frozen? ? "r+" : "r")), options)
    raise Errno::EACCES if mode.writes? && string&.frozen?

    string&.clear if mode.flags.anybits?(IO::TRUNC)
    @__cursor = Cursor.new(string, 0, 0, mode.flags.anybits?(IO::APPEND), mode.external)
    @__reads = @__may_read = mode.reads?
    @__writes = @__may_write = mode.writes?
    set_encoding_by_bom if mode.drops_mark?
    self
  end

  def initialize_copy(original)
    original = Kernel.__convert(original, StringIO, :to_strio)
    @__cursor, @__reads, @__writes, @__may_read, @__may_write = original.__state
    self
  end

  def reopen(*args)
    __check_frozen
    if args.empty? then @__reads = @__writes = true
    elsif args.size == 1 && !args[0].is_a?(String) then initialize_copy(args[0])
    else initialize(*args)
    end
    rewind
    self
  end

  def __state = [@__cursor, @__reads, @__writes, @__may_read, @__may_write]
  def __release = @__cursor.string = nil
  def string = @__cursor.string
  def size = string&.bytesize || 0
  alias length size
  def lineno = @__cursor.lineno
  def pos = @__cursor.position
  alias tell pos
  def rewind = @__cursor.position = @__cursor.lineno = 0
  def eof? = __readable && pos >= size
  alias eof eof?

  def string=(text)
    @__cursor.string = text && Kernel.__to_str(text)
    @__reads = true
    @__writes = !string.frozen?
    rewind
  end

  def lineno=(number)
    @__cursor.lineno = Kernel.__to_index(number)
  end

  def pos=(offset)
    offset = Kernel.__to_index(offset)
    @__cursor.position = offset < 0 ? raise(Errno::EINVAL) : offset
  end

  def seek(offset, whence = SEEK_SET)
    raise IOError, "closed stream" if closed?

    start = { SEEK_SET => 0, SEEK_CUR => pos, SEEK_END => size }[whence] or raise Errno::EINVAL, "Invalid whence"
    self.pos = start + Kernel.__to_index(offset)
    0
  end

  def closed? = !@__reads && !@__writes
  def closed_read? = !@__reads
  def closed_write? = !@__writes
  def close = @__reads = @__writes = nil
  def close_read = @__reads ? @__reads = nil : raise(IOError, "closing non-duplex IO for reading")
  def close_write = @__may_write ? @__writes = nil : raise(IOError, "closing non-duplex IO for writing")

  def external_encoding = @__cursor.encoding || string&.encoding
  def internal_encoding = nil
  def binmode = set_encoding(Encoding::BINARY)

  def set_encoding(external, _internal = nil, **)
    @__cursor.encoding = external ? IO::Mode.new(nil, encoding: external).external : Encoding.default_external
    string&.force_encoding(@__cursor.encoding) if @__writes && !string.frozen?
    self
  end

  def set_encoding_by_bom
    __check_frozen
    return unless @__reads

    mark, name = IO::MARKS_.find { |bytes, _| string.byteslice(pos, bytes.size)&.b == bytes }
    return unless mark

    @__cursor.position += mark.size
    @__cursor.encoding = Encoding.find(name)
  end

  def sync = true
  def flush = self
  def fsync = 0
  def tty? = false
  alias isatty tty?
  def fileno = nil
  def pid = nil
  def fcntl(*) = raise(NotImplementedError, "fcntl() function is unimplemented on this machine")
  def inspect = __address_form

  def sync=(_is_immediate); end

  def read(count = nil, buffer = nil)
    __readable
    buffer &&= Kernel.__to_str(buffer).tap(&:__check_frozen)
    return (buffer ? buffer.replace(__take(size)) : __take(size)) if count.nil?

    count = __checked_length(count)
    __into(buffer, (__take(count).force_encoding(Encoding::BINARY) if count == 0 || pos < size))
  end

  def sysread(count = nil, buffer = nil)
    bytes = read(count, buffer) or raise EOFError, "end of file reached"
    count ? bytes : bytes.force_encoding(Encoding::BINARY)
  end
  alias readpartial sysread

  def read_nonblock(count, buffer = nil, exception: true)
    read(count, buffer) || (raise EOFError, "end of file reached" if exception)
  end

  def pread(count, offset, buffer = nil)
    count, offset = [count, offset].map { |number| Kernel.__to_index(number) }
    raise ArgumentError, "negative string size (or size too big): #{count}" if count < 0
    return buffer || "".b if count == 0
    raise Errno::EINVAL, "pread: Invalid offset argument: #{offset}" if offset < 0
    raise EOFError, "end of file reached" if __readable && offset >= size

    __into(buffer && Kernel.__to_str(buffer), string.byteslice(offset, count).b)
  end

  def getc = (__take(__peek(4).__character_at(0).bytesize) unless eof?)
  def getbyte = (string.getbyte((@__cursor.position += 1) - 1) unless eof?)

  def __count_line = @__cursor.lineno += 1

  def __read_line(separator, limit)
    return (__take(__line_length(separator)) unless eof?) if limit.nil? && separator && !separator.empty?
    return __readable && __take(0) if limit == 0

    is_paragraph = separator&.empty?
    @__cursor.position += 1 while is_paragraph && string&.getbyte(pos) == 10
    return if eof?

    length = separator ? __line_length(is_paragraph ? "\n\n" : separator) : size - pos
    length += 1 while is_paragraph && string.getbyte(pos + length) == 10
    __take(limit && limit < length ? __whole_characters(limit) : length)
  end

  def ungetc(text)
    text = text.chr(external_encoding) if Integer === text
    ungetbyte(text && __outgoing(Kernel.__to_str(text)))
  end

  def ungetbyte(bytes)
    __readable
    __modifiable
    return if bytes.nil? || string.nil?

    bytes = "".b.append_as_bytes(Integer === bytes ? bytes : Kernel.__to_str(bytes))
    start = [pos - bytes.size, 0].max
    __splice(start, pos - start, bytes)
    @__cursor.position = start
    nil
  end

  def write(*values)
    return __append(values[0]) if values.size == 1 && __appendable?(values[0])

    values.sum do |value|
      text = __outgoing(String === value ? value : "#{value}")
      __writable
      next 0 if text.empty? || string.nil?

      @__cursor.position = size if @__cursor.appends
      pos == size ? string.append_as_bytes(text) : __splice(pos, text.bytesize, text)
      @__cursor.position += text.bytesize
      text.bytesize
    end
  end

  def syswrite(text) = write(text)
  def write_nonblock(text, **) = write(text)

  def truncate(length)
    __writable
    length = Kernel.__to_index(length)
    raise Errno::EINVAL, "negative length" if length < 0

    __splice(length, size, "") if string
    0
  end

  private

  def __readable = @__reads || raise(IOError, "not opened for reading")
  def __writable = @__writes ? __modifiable : raise(IOError, "not opened for writing")
  def __modifiable = (raise IOError, "not modifiable string" if string&.frozen?)

  def __peek(count)
    text = string&.byteslice(pos, count)
    text && !@__cursor.encoding ? text : (text || +"").force_encoding(external_encoding || Encoding::BINARY)
  end

  def __take(count)
    text = __peek(count)
    @__cursor.position += text.bytesize
    text
  end

  # Whether `text` can just be added to the end of the string.
  def __appendable?(text)
    cursor = @__cursor
    string = cursor.string
    @__writes && String === text && !string.frozen? && !cursor.encoding && cursor.position == string.bytesize &&
      string.encoding.equal?(text.encoding)
  end

  def __append(text)
    count = text.bytesize
    @__cursor.position = (@__cursor.string << text).bytesize
    count
  end

  def __start_plainly(string)
    @__cursor = Cursor.new(string, 0, 0, false, nil)
    @__reads = @__may_read = true
    @__writes = @__may_write = !string.frozen?
    self
  end

  def __check_text_mode(mode, options)
    letters = String === mode ? mode[/\A[^:]*/] : ""
    is_binary, is_text = options.values_at(:binmode, :textmode)
    raise ArgumentError, "binmode specified twice" if letters.include?("b") && !is_binary.nil?
    raise ArgumentError, "textmode specified twice" if letters.include?("t") && !is_text.nil?
    raise ArgumentError, "encoding specified twice" if letters != mode && String === mode && options[:internal_encoding]

    is_repeated = (letters.include?("b") && !is_text.nil?) || (letters.include?("t") && !is_binary.nil?)
    return unless is_repeated || (is_binary && is_text)

    raise ArgumentError, "both textmode and binmode specified"
  end

  def __outgoing(text)
    target = external_encoding
    return text if text.encoding == target || [nil, Encoding::BINARY, Encoding::US_ASCII].include?(target)
    return text if text.encoding == Encoding::BINARY || text.encoding == Encoding::US_ASCII

    text.encode(target)
  end

  def __line_length(separator)
    found = string.__find_bytes(separator, pos)
    found ? found + separator.bytesize - pos : size - pos
  end

  # `count`, or as many more bytes as finish the last character.
  def __whole_characters(count) = (count..count + 3).find { |length| __peek(length)[-1].valid_encoding? } || count

  # Replaces `count` bytes from `start`, after padding to there with zeros.
  def __splice(start, count, bytes)
    string.append_as_bytes("\0" * (start - size)) if start > size
    string.__splice_bytes(start, count, bytes)
  end
end
