class String
  def encode(destination = (is_default = true; Encoding.default_internal || encoding), source = encoding, **options)
    return __plain_copy if encoding.equal?(destination) && encoding.equal?(source) && options.empty? && !is_default

    options = { invalid: :replace, undef: :replace, **options } if is_default && Encoding.default_internal
    from = Encoding.__lookup(source)
    to = Encoding.__lookup(destination)
    is_same = from && to && (from == to || (from.ascii_compatible? && to.ascii_compatible? && b.ascii_only?))
    return __plain_copy.force_encoding(to) if is_same && options.empty?
    return __encode_with_mark(to, from, options) if !is_same && (to&.dummy? || from&.dummy?)

    converter = Encoding::Converter.allocate
    is_same ? converter.__within(to) : converter.__connect(from || source, to || destination)
    converter.__configure(options).__convert_or_raise(__plain_copy, false)
  end

  # UTF-16 and UTF-32 start with a mark that gives their byte order.
  def __encode_with_mark(to, from, options)
    if from && [Encoding::UTF_16, Encoding::UTF_32].include?(to)
      ordered = Encoding.find("#{to}BE")
      text = encode(ordered, from, **options)
      (empty? ? text : "\ufeff".encode(ordered) + text).force_encoding(to)
    elsif to && [Encoding::UTF_16, Encoding::UTF_32].include?(from)
      ordered = Encoding.find("#{from}#{getbyte(0) == 0xff ? "LE" : "BE"}")
      b.delete_prefix("\ufeff".encode(ordered).b).encode(to, ordered, **options)
    else
      raise Encoding::ConverterNotFoundError, "code converter not found (#{from} to #{to})"
    end
  end

  def encode!(...) = __check_frozen || __replace(encode(...))

  def unicode_normalize(form = :nfc)
    return dup if encoding == Encoding::US_ASCII && %i[nfc nfd nfkc nfkd].include?(form)
    unless encoding.__unicode? || encoding == Encoding::US_ASCII
      raise Encoding::CompatibilityError, "Unicode Normalization not appropriate for #{encoding}"
    end

    encode(Encoding::UTF_8).__normalized(form.to_s).encode(encoding)
  end

  def unicode_normalize!(form = :nfc) = __replace(unicode_normalize(form))
  def unicode_normalized?(form = :nfc) = self == unicode_normalize(form)
end
