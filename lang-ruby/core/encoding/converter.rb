# Input waits in `@__input` and output in `@__output`, both as bytes.
class Encoding::Converter
  def primitive_errinfo = @__status.dup
  def last_error = @__error
  def finish = __convert_or_raise(+"", false)
  def convert(text) = __convert_or_raise(Kernel.__to_str(text).dup, true)
  def insert_output(text) = __emit(Kernel.__to_str(text)) && nil

  def putback(limit = nil)
    count = [limit || @__input.bytesize, @__input.bytesize].min
    @__input.slice!(@__input.bytesize - count, count).force_encoding(@__source)
  end

  def primitive_convert(source, destination, offset = nil, limit = nil, flags = nil, **options)
    is_partial = Integer === flags ? flags.anybits?(PARTIAL_INPUT) : (flags || options)[:partial_input]
    limit &&= Kernel.__to_int(limit)
    raise ArgumentError, "negative output_bytesize" if limit&.negative?

    __cut(destination, offset ? Kernel.__to_int(offset) : destination.bytesize)
    status = __run(source ? Kernel.__to_str(source) : +"", is_partial)
    destination.append_as_bytes(@__output.slice!(0, limit || @__output.bytesize))
    status = __note(:destination_buffer_full) unless @__output.empty?
    status
  end

  def __cut(destination, offset)
    raise ArgumentError, "negative output_byteoffset" if offset < 0
    raise ArgumentError, "output_byteoffset too big" if offset > destination.bytesize

    destination.replace(destination.byteslice(0, offset))
    destination.force_encoding(@__destination) if @__destination
  end

  def __convert_or_raise(text, is_partial)
    result = +""
    primitive_convert(text, result, partial_input: is_partial)
    @__error ? raise(@__error) : result
  end

  def __note(status, error = nil, *details)
    @__error = error
    @__status = Array.new(5) { |index| [status, *details][index] }
    status
  end

  # Takes what it can from `source`, and returns the status.
  def __run(source, is_partial)
    input = @__input + source.b
    __emit_quote unless @__has_started
    @__has_started = true
    status, consumed = __convert_all(input, is_partial)
    source.replace(input.byteslice(consumed..).force_encoding(source.encoding))
    __emit_quote if status == :finished
    status
  end

  def __convert_all(input, is_partial)
    @__input = "".b
    at = 0
    while true
      text, at, problem, length, code = __step(input, at)
      __emit(__decorated(text))
      return [__note(is_partial ? :source_buffer_empty : :finished), at] unless problem

      bytes = input.byteslice(at, length)
      at += length
      if problem == :incomplete_input && is_partial
        @__input = bytes
      elsif problem == :undefined_conversion
        return [__undefined(bytes, code), at] unless __replace_undefined(bytes, code)
      elsif @__flags & INVALID_MASK == INVALID_REPLACE
        __emit(replacement)
      else
        @__input = input.byteslice(at, @__source.ascii_compatible? ? 1 : 0) if problem == :invalid_byte_sequence
        return [__invalid(bytes, problem == :incomplete_input), at + @__input.bytesize]
      end
    end
  end

  def __step(input, at)
    return @__source.__convert(input, at, @__destination) unless @__source == @__destination

    text = input.dup.force_encoding(@__source || Encoding::BINARY)
    [@__flags & INVALID_MASK == INVALID_REPLACE ? text.scrub(@__replacement) : text, input.bytesize]
  end

  def __emit(text) = @__output << (@__destination ? text.encode(@__destination) : text).b
  def __emit_quote = (__emit('"') if @__flags.anybits?(XML_ATTR_QUOTE_DECORATOR))

  def __decorations
    table = {}
    if @__flags.anybits?(XML_TEXT_DECORATOR | XML_ATTR_CONTENT_DECORATOR)
      table.update("&" => "&amp;", "<" => "&lt;", ">" => "&gt;")
    end
    table.update('"' => "&quot;", "'" => "&apos;") if @__flags.anybits?(XML_ATTR_CONTENT_DECORATOR)
    table.update("\r\n" => "\n", "\r" => "\n") if @__flags.anybits?(UNIVERSAL_NEWLINE_DECORATOR | LF_NEWLINE_DECORATOR)
    table["\n"] = "\r\n" if @__flags.anybits?(CRLF_NEWLINE_DECORATOR)
    table["\n"] = "\r" if @__flags.anybits?(CR_NEWLINE_DECORATOR)
    table
  end

  def __decorated(text)
    return text if @__flags < UNIVERSAL_NEWLINE_DECORATOR

    table = __decorations
    text = text.encode(Encoding::UTF_8) unless text.encoding.ascii_compatible?
    text.b.gsub(Regexp.union(table.keys), table).force_encoding(text.encoding)
  end

  def __replace_undefined(bytes, code)
    return __emit(format("&#x%X;", code)) if code && @__flags & UNDEF_MASK == UNDEF_HEX_CHARREF
    return __emit(replacement) if @__flags.anybits?(UNDEF_MASK)
    return unless @__fallback.respond_to?(:[])

    substitute = @__fallback[__character(bytes, code)]
    __emit_fallback(Kernel.__to_str(substitute)) unless substitute.nil?
  end

  def __emit_fallback(text)
    __emit(text)
  rescue Encoding::UndefinedConversionError
    raise ArgumentError, "too big fallback string"
  end

  def __character(bytes, code) = code ? code.chr(Encoding::UTF_8) : bytes.dup.force_encoding(@__source)

  # The step of the path that reads the source.
  def __first_step = [@__source, @__source == Encoding::UTF_8 ? @__destination : Encoding::UTF_8]

  def __undefined(bytes, code)
    from, to = code ? [Encoding::UTF_8, @__destination] : __first_step
    shown = code ? format("U+%04X", code) : bytes.dump
    stops = [@__source, Encoding::UTF_8, @__destination].uniq
    route = "from #{from.__label} to #{to.__label}"
    route = "to #{to} in conversion from #{stops.join(" to ")}" if stops.size > 2
    character = __character(bytes, code)
    error = Encoding::UndefinedConversionError.new("#{shown} #{route}").__between(from, to, character)
    __note(:undefined_conversion, error, from.name, to.name, character.b, "".b)
  end

  def __invalid(bytes, is_incomplete)
    from, to = __first_step
    following = " followed by #{@__input.dump}" unless @__input.empty?
    message = "#{"incomplete " if is_incomplete}#{bytes.dump}#{following} on #{from}"
    error = Encoding::InvalidByteSequenceError.new(message).__between(from, to, bytes, @__input.dup, is_incomplete)
    __note(is_incomplete ? :incomplete_input : :invalid_byte_sequence, error, from.name, to.name, bytes, @__input.dup)
  end
end
