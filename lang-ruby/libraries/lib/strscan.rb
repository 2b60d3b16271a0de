class StringScanner
  # That of the library whose interface this has.
  Version = "3.1.6".freeze

  class Error < StandardError; end

  attr_reader :string, :pos
  alias pointer pos

  def initialize(string, *, **)
    self.string = string
  end

  def string=(text)
    @string = Kernel.__to_str(text)
    # Matches share a frozen subject, rather than each copying it.
    @subject = @string.dup.freeze
    reset
  end

  def concat(more)
    @subject = (@string << Kernel.__to_str(more)).dup.freeze
    self
  end
  alias << concat

  def pos=(offset)
    offset += @subject.bytesize if offset.negative?
    raise RangeError, "index out of range" unless offset.between?(0, @subject.bytesize)

    @pos = offset
  end
  alias pointer= pos=

  def reset = move_to(0)
  def terminate = move_to(@subject.bytesize)
  def charpos = @subject.byteslice(0, @pos).size
  def eos? = @pos >= @subject.bytesize
  def rest? = !eos?
  def rest = @subject.byteslice(@pos..)
  def rest_size = @subject.bytesize - @pos
  def peek(length) = @subject.byteslice(@pos, length)
  def peek_byte = @subject.getbyte(@pos)
  def scan_byte = peek_byte&.tap { move_to(@pos + 1) }
  def beginning_of_line? = @pos.zero? || @subject.getbyte(@pos - 1) == 10
  alias bol? beginning_of_line?

  def scan(pattern) = text_of(search(pattern, true, true))
  def check(pattern) = text_of(search(pattern, true, false))
  def skip(pattern) = search(pattern, true, true)
  def match?(pattern) = search(pattern, true, false)
  def scan_until(pattern) = text_of(search(pattern, false, true))
  def check_until(pattern) = text_of(search(pattern, false, false))
  def skip_until(pattern) = search(pattern, false, true)
  def exist?(pattern) = search(pattern, false, false)
  def scan_full(pattern, advances, gives_text) = search(pattern, true, advances).then { gives_text ? text_of(_1) : _1 }

  def search_full(pattern, advances, gives_text)
    search(pattern, false, advances).then { gives_text ? text_of(_1) : _1 }
  end

  def getch = scan(/./m)
  def scan_integer = scan(/[-+]?\d+/)&.to_i
  def unscan = @match ? move_to(@previous) : raise(Error, "unscan error: previous match record not exist")

  def matched? = !@match.nil?
  def matched = self[0]
  def matched_size = matched&.bytesize
  def [](group) = @match&.[](group)
  def size = @match&.size
  def captures = @match&.captures
  def named_captures = @match ? @match.named_captures : {}
  def values_at(...) = @match&.values_at(...)
  def pre_match = @match&.pre_match
  def post_match = @match&.post_match
  def inspect = eos? ? "#<StringScanner fin>" : "#<StringScanner #{@pos}/#{@subject.bytesize}>"

  private

  def move_to(offset)
    @pos = offset
    @match = nil
    self
  end

  def text_of(length) = length && @subject.byteslice(@previous, length)

  # The number of bytes up to the end of the match.
  def search(pattern, is_anchored, advances)
    @match = at_position(pattern).__match_bytes(@subject, @pos, is_anchored) or return
    @previous = @pos
    finish = @match.byteoffset(0)[1]
    @pos = finish if advances
    finish - @previous
  end

  # To a scanner, the text starts where it stands.
  def at_position(pattern)
    return translated(pattern) unless pattern.is_a?(Regexp)

    (@patterns ||= {}.compare_by_identity)[pattern] ||= translated(pattern)
  end

  def translated(pattern)
    return Regexp.new(Regexp.escape(Kernel.__to_str(pattern))) unless pattern.is_a?(Regexp)

    source = pattern.source.gsub(/\\[pP]\{\^|\\.|\[\^?\]?(?:\\.|\[:\^?\w+:\]|[^\]])*\]|\^/m) do |token|
      { "\\A" => "\\G", "^" => "(?:^|\\G)" }.fetch(token, token)
    end
    source == pattern.source ? pattern : Regexp.new(source, pattern.options)
  end
end
