class String
  def self.try_convert(value) = Kernel.__try_str(value)

  def initialize(text = nil, encoding: nil, **)
    replace(text) if text
    force_encoding(encoding) if encoding
  end

  def to_s = instance_of?(String) ? self : __plain_copy
  alias to_str to_s
  def +@ = frozen? ? dup : self
  def -@ = frozen? ? self : dup.freeze
  alias dedup -@
  def %(other) = (values = Kernel.__try_ary(other)) ? Kernel.format(self, *values) : Kernel.format(self, other)
  def =~(other) = String === other ? raise(TypeError, "wrong argument type String (expected Regexp)") : other =~ self
  def match(pattern, *start, &) = __regexp(pattern).match(self, *start, &)
  def match?(pattern, start = 0) = __regexp(pattern).match?(self, start)
  def __regexp(pattern) = Regexp === pattern ? pattern : Regexp.new(pattern)
  def casecmp(other) = (downcase(:ascii) <=> other.downcase(:ascii) if String === other)
  def casecmp?(other) = (downcase == other.downcase if String === other)
  def chr = self[0, 1]
  def chop = end_with?("\r\n") ? self[0...-2] : self[0...-1]
  def hex = to_i(16)
  def sum(bits = 16) = bytes.sum & ((1 << bits) - 1)

  def to_r
    parts = delete("_").match(%r{\A\s*([-+]?\d+)(?:\.(\d+))?(?:e([-+]?\d+))?(?:/(\d+))?}i) or return Rational(0)
    whole, fraction, exponent, divisor = parts.captures
    Rational("#{whole}#{fraction}".to_i, (divisor || 1).to_i) * (10**(exponent.to_i - fraction.to_s.size))
  end

  def lines(separator = $/, chomp: false, &) = __listed(separator ? __lines(separator, chomp) : [__plain_copy], &)

  def each_line(*separator, **options, &block)
    block ? lines(*separator, **options, &block) : to_enum(:each_line, *separator, **options)
  end

  def __listed(items, &block) = block ? items.each(&block) && self : items
  def chars(&) = __listed(__chars, &)
  def bytes(&) = __listed(__bytes, &)
  def codepoints(&) = __listed(__codepoints, &)
  def grapheme_clusters(&) = __listed(scan(/\X/), &)
  def each_codepoint(&block) = block ? codepoints(&block) : to_enum(:each_codepoint) { size }
  def each_grapheme_cluster(&block) = block ? grapheme_clusters(&block) : to_enum(:each_grapheme_cluster)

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

  def partition(pattern) = __around(pattern, index(pattern)) || [__plain_copy, "", ""]
  def rpartition(pattern) = __around(pattern, rindex(pattern)) || ["", "", __plain_copy]

  def __around(pattern, start)
    return unless start

    found = Regexp === pattern ? pattern.match(self, start)[0] : pattern.dup
    [self[0, start], found, self[start + found.size..]]
  end

  def upto(last, excludes_end = false)
    return to_enum(:upto, last, excludes_end) unless block_given?

    last = Kernel.__to_str(last)
    if size == 1 && last.size == 1
      Range.new(ord, last.ord, excludes_end).each { |code| yield code.chr(encoding) }
    elsif [self, last].all?(/\A(0|[1-9]\d*)\z/)
      Range.new(to_i, last.to_i, excludes_end).each { |number| yield number.to_s }
    elsif self <= last
      current = __plain_copy
      until current.size > last.size || current.empty? || (excludes_end && current == last)
        following = current == last ? "" : current.succ
        yield current
        current = following
      end
    end
    self
  end

  def encoding = Encoding::ALL[__encoding]
  def force_encoding(encoding) = __set_encoding(Encoding.find(encoding).__number)

  def encode(target = Encoding::UTF_8, source = encoding, invalid: nil, undef: nil, replace: nil)
    Encoding.find(source).__transcode(self, Encoding.find(target), invalid, { undef: }[:undef], replace)
  end
end
