# A subclass supplies `__write_text` and `__read_more`. Input waits in a binary buffer, from `@__offset` on.
class IO
  SEEK_SET = 0
  SEEK_CUR = 1
  SEEK_END = 2

  def self.read(...) = File.read(...)
  def self.binread(...) = File.binread(...)
  def self.write(...) = File.write(...)
  def self.readlines(...) = File.readlines(...)
  def self.foreach(...) = File.foreach(...)
  def self.popen(...) = Kernel.spawn(...)

  def initialize(descriptor)
    @__descriptor = descriptor
  end

  def __write_text(text)
    @__descriptor == 0 ? raise(IOError, "not opened for writing") : IO.__write_standard(@__descriptor, text)
  end

  def __read_more = @__descriptor == 0 ? IO.__read_standard : raise(IOError, "not opened for reading")

  def fileno = @__descriptor
  def tty? = !@__descriptor.nil? && IO.__terminal?(@__descriptor)
  alias isatty tty?
  def inspect = "#<IO:<#{%w[STDIN STDOUT STDERR][@__descriptor]}>>"
  def sync = @__sync || false
  def binmode = (@__is_binary = true) && self
  def flush = IO.__flush_standard || self
  def close = (@__is_closed = true) && nil
  def closed? = @__is_closed || false

  def sync=(value)
    @__sync = value
  end

  def write(*values)
    raise IOError, "closed stream" if @__is_closed

    count = 0
    values.each { |value| count += __write_text(String === value ? value : "#{value}") }
    flush if @__sync
    count
  end

  def <<(value) = write(value) && self
  def print(*values) = values.each { |value| write("#{value}") } && nil
  def printf(...) = write(Kernel.format(...)) && nil
  def putc(character) = write(String === character ? character[0] : (character & 255).chr) && character

  def puts(*values) = IO.__write_lines(self, values.empty? ? [""] : values)

  def self.__write_lines(out, values)
    values.each do |value|
      if !(String === value) && (list = Kernel.__try_ary(value))
        list.__unless_recursive(:puts, nil, false) { __write_lines(out, list) || true } || out.write("[...]\n")
      else
        text = String === value ? value : "#{value}"
        out.write(text.getbyte(-1) == 10 ? text : "#{text}\n")
      end
    end
    nil
  end

  def __waiting = @__buffer ? @__buffer.bytesize - @__offset : 0

  # Reads more input, and says whether there was any.
  def __fill
    raise IOError, "closed stream" if @__is_closed

    @__buffer, @__offset = "".b, 0 if __waiting == 0
    more = __read_more
    @__buffer << more
    !more.empty?
  end

  def __take(count, is_text)
    taken = @__buffer.byteslice(@__offset, count)
    @__offset += taken.bytesize
    is_text && !@__is_binary ? taken.force_encoding(Encoding::UTF_8) : taken
  end

  def eof? = __waiting == 0 && !__fill
  alias eof eof?

  def read(count = nil)
    return "".b if count == 0

    nil while (count.nil? || __waiting < count) && __fill
    count && __waiting == 0 ? nil : __take(count || __waiting, count.nil?)
  end

  def gets(separator = $/, limit = nil, chomp: false)
    separator, limit = $/, separator if Integer === separator
    return "" if limit == 0

    is_paragraph = separator == ""
    __skip_newlines if is_paragraph
    return if eof?

    separator = "\n\n" if is_paragraph
    length = __line_length(separator)
    line = __take(limit && limit > 0 ? [length, limit].min : length, true)
    __skip_newlines if is_paragraph
    $. = self.lineno += 1
    chomp && separator ? line.chomp(separator) : line
  end

  def __skip_newlines = (@__offset += 1 while !eof? && @__buffer.getbyte(@__offset) == 10)

  def __line_length(separator)
    nil until (found = separator && @__buffer.byteindex(separator, @__offset)) || !__fill
    found ? found + separator.bytesize - @__offset : __waiting
  end

  def getc
    return if eof?

    character = __take(1, true)
    character << __take(1, true) until character.valid_encoding? || character.bytesize == 4 || eof?
    character
  end

  def external_encoding = @__is_binary ? Encoding::BINARY : Encoding::UTF_8
  def to_io = self
  def readbyte = getbyte || raise(EOFError, "end of file reached")

  def ungetc(text)
    @__buffer = (Integer === text ? text.chr(Encoding::UTF_8) : text).b << (@__buffer ? __take(__waiting, false) : "")
    @__offset = 0
    nil
  end

  def getbyte = read(1)&.getbyte(0)
  def readchar = getc || raise(EOFError, "end of file reached")
  def each_char(&) = read.each_char(&)
  def each_codepoint(&) = read.each_codepoint(&)
  def each_byte(&) = read.each_byte(&)
end
