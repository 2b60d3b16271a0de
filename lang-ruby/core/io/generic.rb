# What follows from `gets`, `getc` and `getbyte`.
module IO::Readable
  def lineno = @__lineno || 0
  def readline(...) = gets(...) || raise(EOFError, "end of file reached")
  def readchar = getc || raise(EOFError, "end of file reached")
  def readbyte = getbyte || raise(EOFError, "end of file reached")

  def lineno=(number)
    @__lineno = Kernel.__to_index(number)
  end

  def gets(*args, chomp: false, **) = $_ = __next_line(*__line_options(args), chomp)

  def each_line(*args, chomp: false, **)
    return to_enum(:each_line, *args, chomp:) unless block_given?

    separator, limit = __line_options(args)
    raise ArgumentError, "invalid limit: 0 for each_line" if limit == 0

    while (line = __next_line(separator, limit, chomp))
      yield line
    end
    self
  end
  alias each each_line

  def readlines(*args, chomp: false, **)
    separator, limit = __line_options(args)
    raise ArgumentError, "invalid limit: 0 for readlines" if limit == 0

    lines = []
    while (line = __next_line(separator, limit, chomp))
      lines << line
    end
    lines
  end

  # The separator and the limit.
  def __line_options(args)
    raise ArgumentError, "wrong number of arguments (given #{args.size}, expected 0..2)" if args.size > 2
    return [$/, nil] if args.empty?

    separator, limit = args
    if args.size == 1 && !separator.nil?
      text = Kernel.__try_str(separator)
      separator, limit = text ? [text, nil] : [$/, separator]
    end
    limit &&= Kernel.__to_index(limit)
    [separator && Kernel.__to_str(separator), (limit unless limit&.negative?)]
  end

  def __next_line(separator, limit, chomps)
    line = __read_line(separator, limit) or return
    $. = __count_line unless limit == 0
    return line unless chomps && separator

    separator.empty? ? line.sub(/\n\n+\z/, "") : __without(line, separator)
  end

  def __count_line = @__lineno = lineno + 1
  def __without(line, separator) = (line.chomp!(separator) if line.end_with?(separator)) || line

  def each_char
    return to_enum(:each_char) unless block_given?

    while (character = getc)
      yield character
    end
    self
  end

  def each_byte
    return to_enum(:each_byte) unless block_given?

    while (byte = getbyte)
      yield byte
    end
    self
  end

  def each_codepoint = block_given? ? each_char { |character| yield character.ord } : to_enum(:each_codepoint)

  def __checked_length(count)
    count = Kernel.__to_index(count)
    count < 0 ? raise(ArgumentError, "negative length #{count} given") : count
  end

  # Puts `bytes` in the caller's `buffer`, if there is one, which keeps its encoding.
  def __into(buffer, bytes)
    return bytes unless buffer

    buffer.replace((bytes || "").dup.force_encoding(buffer.encoding))
    buffer if bytes
  end
end

# What follows from `write`.
module IO::Writable
  def self.__write_lines(out, values)
    values.each do |value|
      if !(String === value) && (list = Kernel.__try_ary(value))
        is_finite = list.__unless_recursive(:puts, nil, false) { __write_lines(out, list) || true }
        out.write("[...]\n") unless is_finite
      else
        text = String === value ? value : "#{value}"
        out.write(text.getbyte(-1) == 10 ? text : "#{text}\n")
      end
    end
    nil
  end

  def puts(*values) = IO::Writable.__write_lines(self, values.empty? ? [""] : values)

  def <<(value)
    write(value)
    self
  end

  def print(*values)
    return write(values[0]) && nil if values.size == 1 && !$\

    (values.empty? ? [$_] : values).each_with_index do |value, index|
      write($,) if $, && index > 0
      write(value)
    end
    write($\) if $\
    nil
  end

  def printf(*args)
    write(Kernel.format(*args)) unless args.empty?
    nil
  end

  def putc(character)
    write(String === character ? character[0] : (Kernel.__to_int(character) & 255).chr)
    character
  end
end
