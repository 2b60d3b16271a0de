class String
  def __listed(items, &block)
    return items unless block

    items.each(&block)
    self
  end

  def chars(&) = __listed(__chars, &)
  def bytes(&block) = block ? each_byte(&block) : __bytes
  def codepoints(&) = __listed(__codepoints, &)
  def grapheme_clusters(&) = __listed(__grapheme_clusters, &)

  def lines(*separator, chomp: false, &)
    __add_lines(found = [], 0, bytesize, chomp, *separator)
    __listed(found, &)
  end

  # It finds a few lines at a time, since the block may want only the first.
  def each_line(*separator, chomp: false, &block)
    return to_enum(:each_line, *separator, chomp:) unless block

    text = frozen? ? self : __plain_copy.freeze
    offset = 0
    while offset
      offset = text.__add_lines(found = [], offset, 32, chomp, *separator)
      found.each(&block)
    end
    self
  end

  def each_codepoint(&block) = block ? __listed(__codepoints, &block) : to_enum(:each_codepoint) { size }

  def each_grapheme_cluster(&block)
    block ? __listed(__grapheme_clusters, &block) : to_enum(:each_grapheme_cluster) { __grapheme_clusters.size }
  end

  def each_char
    return to_enum(:each_char) { size } unless block_given?

    text = frozen? ? self : __plain_copy
    offset = 0
    while offset < text.bytesize
      character = text.__character_at(offset)
      offset += character.bytesize
      yield character
    end
    self
  end

  def each_byte
    return to_enum(:each_byte) { bytesize } unless block_given?

    offset = -1
    yield getbyte(offset) while (offset += 1) < bytesize
    self
  end

  def upto(last, excludes_end = false, &block)
    return to_enum(:upto, last, excludes_end) unless block

    last = Kernel.__to_str(last)
    common = (self + last).encoding
    if bytesize == 1 && last.bytesize == 1 && ascii_only? && last.ascii_only?
      Range.new(ord, last.ord, excludes_end).each { |code| yield code.chr(common) }
    elsif __numeral? && last.__numeral?
      Range.new(to_i, last.to_i, excludes_end).each { |number| yield number.to_s.force_encoding(common) }
    elsif self <= last
      __each_successor(last, excludes_end, &block)
    end
    self
  end

  def __numeral? = ascii_only? && match?(/\A(0|[1-9]\d*)\z/)

  def __each_successor(last, excludes_end)
    beyond = last.succ
    current = __plain_copy
    until current == beyond || (excludes_end && current == last)
      following = current.succ unless current == last
      yield current
      break if following.nil? || following.bytesize > last.bytesize || following.empty?

      current, following = following, nil
    end
  end
end
