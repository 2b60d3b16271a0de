# Input waits in a binary buffer, from `@__offset` on.
class IO
  EAGAINWaitReadable = Class.new(Errno::EAGAIN).include(WaitReadable)
  EAGAINWaitWritable = Class.new(Errno::EAGAIN).include(WaitWritable)
  EWOULDBLOCKWaitReadable = EAGAINWaitReadable
  EWOULDBLOCKWaitWritable = EAGAINWaitWritable
  MARKS_ = {
    "\xef\xbb\xbf".b => "UTF-8", "\xff\xfe\0\0".b => "UTF-32LE", "\xff\xfe".b => "UTF-16LE", "\xfe\xff".b => "UTF-16BE",
    "\0\0\xfe\xff".b => "UTF-32BE"
  }.freeze

  def __waiting = @__buffer ? @__buffer.bytesize - @__offset : 0
  def __readable? = __waiting > 0 || IO.__ready?(fileno, false)
  def wait_readable(seconds = nil) = (self if Thread.__poll(seconds) { __readable? })

  # Reads more input, and says whether there was any.
  def __fill
    raise IOError, closed? ? "closed stream" : "not opened for reading" unless @__reads

    Thread.__poll { IO.__ready?(fileno, false) } if $__threads
    more = IO.__read(@__descriptor, 65_536)
    # What has been read is let go, or else the buffer would come to hold the whole stream.
    if __waiting == 0 then @__buffer = more
    elsif @__offset == 0 then @__buffer << more
    else @__buffer = __take(__waiting) << more
    end
    @__offset = 0
    !more.empty?
  end

  def __fill_to(count) = (nil while __waiting < count && __fill)

  def __take(count)
    taken = @__buffer.byteslice(@__offset, count)
    @__offset += taken.bytesize
    taken
  end

  def __as_text(bytes)
    text = bytes.force_encoding(@__external || Encoding.default_external)
    internal = @__internal || (Encoding.default_internal unless text.encoding == Encoding::BINARY)
    text = text.encode(internal) if internal
    @__unifies_newlines ? text.encode(universal_newline: true) : text
  end

  def eof? = __waiting == 0 && !__fill
  alias eof eof?

  def read(count = nil, buffer = nil)
    count &&= __checked_length(count)
    return __into(buffer, "".b) if count == 0

    __fill_to(count || Float::INFINITY)
    return __into(buffer, (__take(count) unless __waiting == 0)) if count

    text = __as_text(__take(__waiting))
    buffer ? buffer.replace(text) : text
  end

  def readpartial(count, buffer = nil)
    count = __checked_length(count)
    return __into(buffer, "".b) if count == 0

    __into(buffer, (__take(count) unless eof?)) or raise EOFError, "end of file reached"
  end
  alias sysread readpartial

  def read_nonblock(count, buffer = nil, exception: true)
    return exception ? raise(EAGAINWaitReadable, "read would block") : :wait_readable unless __readable?

    readpartial(count, buffer) if exception || !eof?
  end

  def __read_line(separator, limit)
    return __as_text("".b) if limit == 0

    is_paragraph = separator&.empty?
    __skip_newlines if is_paragraph
    return if eof?

    line = __as_text(__take_line(is_paragraph ? "\n\n" : separator, limit))
    __skip_newlines if is_paragraph
    line
  end

  def __take_line(separator, limit)
    return __take_unified_line(separator) if @__unifies_newlines && !limit && separator&.end_with?("\n")

    length = __line_length(separator, limit || Float::INFINITY)
    limit && limit < length ? __take_characters(limit) : __take(length)
  end

  # In text mode, "\r\n" and "\r" are newlines too.
  def __take_unified_line(separator)
    line = "".b
    until line.end_with?(separator.b) || eof?
      line << __take((@__buffer.byteindex(/[\r\n]/, @__offset) || @__buffer.bytesize) - @__offset)
      line << "\n" if __skip_newline
    end
    line
  end

  def __skip_byte(byte) = !eof? && @__buffer.getbyte(@__offset) == byte && (@__offset += 1)
  def __skip_newline = (@__unifies_newlines && __skip_byte(13) && (__skip_byte(10) || true)) || __skip_byte(10)
  def __skip_newlines = (nil while __skip_newline)

  def __line_length(separator, limit)
    searched = 0
    until (found = separator && @__buffer.__find_bytes(separator, @__offset + searched)) || __waiting > limit
      searched = [__waiting - separator.bytesize + 1, 0].max if separator
      break unless __fill
    end
    found ? found + separator.bytesize - @__offset : __waiting
  end

  # Takes `count` bytes, and those that finish the last character.
  def __take_characters(count)
    taken = __take(count).force_encoding(@__external || Encoding.default_external)
    3.times { taken.append_as_bytes(__take(1)) unless taken[-1].valid_encoding? || eof? }
    taken
  end

  def getc
    return if eof?
    return __as_text("\n".b) if @__unifies_newlines && __skip_newline

    __as_text(@__buffer.getbyte(@__offset) < 128 && !@__external ? __take(1) : __take_characters(1))
  end

  def getbyte = (@__buffer.getbyte((@__offset += 1) - 1) unless eof?)
  def ungetc(text) = ungetbyte(Integer === text ? text.chr(@__external || Encoding.default_external) : text)

  def ungetbyte(bytes)
    return if bytes.nil?

    bytes = Kernel.__to_str(bytes) unless Integer === bytes
    bytes = "".b.append_as_bytes(bytes)
    size = bytes.bytesize
    __make_room(size) unless @__buffer && @__offset >= size
    @__offset -= size
    size.times { |index| @__buffer.setbyte(@__offset + index, bytes.getbyte(index)) }
    nil
  end

  # The room before the input is in proportion to it, so that putting back many bytes one by one stays linear.
  def __make_room(size)
    room = size + (__waiting / 2)
    @__buffer = ("\0".b * room) << (@__buffer ? __take(__waiting) : "")
    @__offset = room
  end

  def set_encoding_by_bom
    __fill_to(4)
    mark, name = MARKS_.find { |bytes, _| @__buffer.byteslice(@__offset, bytes.size) == bytes }
    return unless mark

    @__offset += mark.size
    @__external = Encoding.find(name)
  end
end
