# It is an IO that reads all the rest of its String at once.
class StringIO < IO
  attr_reader :string

  def self.open(*args)
    io = new(*args)
    block_given? ? yield(io) : io
  end

  def initialize(string = +"", mode = string.frozen? ? "r" : "r+")
    super(nil)
    @reads = mode.match?(/[r+]/)
    @writes = mode.match?(/[wa+]/)
    @appends = mode.start_with?("a")
    self.string = mode.start_with?("w") ? string.clear : string
  end

  def string=(text)
    @string = Kernel.__to_str(text)
    rewind
  end

  def pos = @position - __waiting
  alias tell pos

  def pos=(offset)
    raise Errno::EINVAL if offset.negative?

    @__buffer = nil
    @position = offset
  end

  def seek(offset, whence = SEEK_SET) = (self.pos = offset + [0, pos, size].fetch(whence)) && 0
  def rewind = @__lineno = self.pos = 0
  def size = @string.bytesize
  alias length size
  def truncate(length) = @string.replace(@string.b.ljust(length, "\0")[0, length].force_encoding(@string.encoding)) && 0
  def close_read = @reads ? (@reads = nil) : raise(IOError, "closing non-duplex IO for reading")
  def close_write = @writes ? (@writes = nil) : raise(IOError, "closing non-duplex IO for writing")
  def close = @reads = @writes = nil
  def closed_read? = !@reads
  def closed_write? = !@writes
  def closed? = closed_read? && closed_write?
  def flush = self
  def sync = true
  def external_encoding = @string.encoding
  def set_encoding(encoding, *) = @string.force_encoding(encoding) && self
  def inspect = __address_form

  def __take(count, is_text) = is_text ? super.force_encoding(@string.encoding) : super

  def __read_more
    raise IOError, "not opened for reading" unless @reads

    (@string.byteslice(@position..) || "").b.tap { |rest| @position += rest.bytesize }
  end

  def __write_text(text)
    raise IOError, "not opened for writing" unless @writes

    start = @appends ? size : pos
    @string << ("\0" * (start - size)) if start > size
    @string.bytesplice(start, text.bytesize, text.dup.force_encoding(@string.encoding))
    self.pos = start + text.bytesize
    text.bytesize
  end
end
