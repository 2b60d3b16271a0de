# The last match is kept as `@__bounds`: the bytes at which each group starts and ends.
# Its own names start with `__`, since lexers subclass it and have a `find` or a `@string` of their own.
class StringScanner
  class Error < StandardError; end

  Version = "3.1.6".freeze

  def self.must_C_version = self

  def string = @__string
  def pos = @__pos
  alias pointer pos

  def initialize(string, _obsolete = nil, fixed_anchor: false)
    @__string = Kernel.__to_str(string)
    @__fixed_anchor = fixed_anchor ? true : false
    @__pos = 0
    @__bounds = @__pattern = @__previous = nil
  end

  def fixed_anchor? = @__fixed_anchor
  def charpos = @__string.byteslice(0, @__pos).size
  def eos? = @__pos >= @__string.bytesize
  alias __eos? eos?
  def rest? = !__eos?
  def rest = @__string.byteslice(@__pos..) || @__string.byteslice(0, 0)
  def rest_size = [@__string.bytesize - @__pos, 0].max
  def peek_byte = @__string.getbyte(@__pos)
  def beginning_of_line? = (@__pos == 0 || @__string.getbyte(@__pos - 1) == 10 if @__pos <= @__string.bytesize)
  alias bol? beginning_of_line?

  def string=(string)
    @__string = Kernel.__to_str(string)
    __move_to(0)
  end

  def concat(more)
    @__string << Kernel.__to_str(more)
    self
  end
  alias << concat

  def pos=(offset)
    offset = Kernel.__to_index(offset)
    offset += @__string.bytesize if offset < 0
    @__pos = offset.between?(0, @__string.bytesize) ? offset : raise(RangeError, "index out of range")
  end
  alias pointer= pos=

  def reset = __move_to(0)
  def terminate = __move_to(@__string.bytesize)
  def unscan = @__bounds ? __move_to(@__previous) : raise(Error, "unscan failed: previous match record not exist")

  def peek(count)
    count = Kernel.__to_index(count)
    raise ArgumentError, "negative string size (or size too big)" if count < 0

    @__string.byteslice(@__pos, count) || @__string.byteslice(0, 0)
  end

  def scan(pattern) = __find(pattern, true) && __take(@__bounds[1])
  def scan_until(pattern) = __find(pattern, false) && __take(@__bounds[1])
  def skip(pattern) = __find(pattern, true) && ((@__pos = @__bounds[1]) - @__previous)
  def skip_until(pattern) = __find(pattern, false) && ((@__pos = @__bounds[1]) - @__previous)
  def match?(pattern) = __find(pattern, true) && (@__bounds[1] - @__pos)
  def exist?(pattern) = __find(pattern, false) && (@__bounds[1] - @__pos)
  def check(pattern) = __find(pattern, true) && @__string.byteslice(@__pos, @__bounds[1] - @__pos)
  def check_until(pattern) = __find(pattern, false) && @__string.byteslice(@__pos, @__bounds[1] - @__pos)
  def scan_full(pattern, advances, gives_text) = __find(pattern, true) && __outcome(advances, gives_text)
  def search_full(pattern, advances, gives_text) = __find(pattern, false) && __outcome(advances, gives_text)
  def getch = __step(__eos? ? nil : (@__string.ascii_only? ? 1 : @__string.byteslice(@__pos, 4)[0].bytesize))
  def get_byte = __step(__eos? ? nil : 1)
  def scan_byte = get_byte&.getbyte(0)

  def scan_integer(base: 10)
    raise ArgumentError, "Unsupported integer base: #{base.inspect}, expected 10 or 16" unless [10, 16].include?(base)
    unless @__string.encoding.ascii_compatible?
      raise Encoding::CompatibilityError, "ASCII incompatible encoding: #{@__string.encoding}"
    end

    digits = scan(base == 10 ? /[-+]?\d+/ : /[-+]?(?:0x)?\h+/)
    @__pattern = nil
    digits&.to_i(base)
  end

  def matched? = !@__bounds.nil?
  def matched = @__bounds && __group(0)
  def matched_size = @__bounds && (@__bounds[1] - @__bounds[0])
  def pre_match = @__bounds && @__string.byteslice(0, @__bounds[0])
  def post_match = @__bounds && @__string.byteslice(@__bounds[1]..)
  def size = @__bounds && (@__bounds.size / 2)
  alias __size size
  def captures = @__bounds && (1...__size).map { |number| __group(number) }
  def values_at(*groups) = @__bounds && groups.map { |group| self[group] }
  def named_captures = Regexp === @__pattern ? @__pattern.names.to_h { |name| [name, self[name]] } : {}

  def [](key)
    return unless @__bounds
    return __named_group(key.to_s) if Symbol === key || String === key

    number = Kernel.__to_index(key)
    __group(number) if number.between?(-__size, __size - 1)
  end

  def inspect
    return "#<StringScanner fin>" if __eos?

    before = "#{"#{"..." if @__pos > 5}#{@__string.b[[@__pos - 5, 0].max...@__pos]}".b.inspect} " if @__pos > 0
    "#<StringScanner #{@__pos}/#{@__string.bytesize} #{before}@ #{"#{peek(5).b}#{"..." if rest_size > 5}".b.inspect}>"
  end

  private

  def __find(pattern, is_anchored)
    @__previous = @__pos
    @__pattern = pattern
    @__bounds = if Regexp === pattern
                  pattern.__scan(@__string, @__pos, is_anchored, @__fixed_anchor)
                else
                  __find_text(pattern, is_anchored)
                end
  end

  def __find_text(pattern, is_anchored)
    text = Kernel.__to_str(pattern)
    start = @__string.__scan_text(text, @__pos, is_anchored)
    [start, start + text.bytesize] if start
  end

  def __take(stop)
    text = @__string.byteslice(@__pos, stop - @__pos)
    @__pos = stop
    text
  end

  def __outcome(advances, gives_text)
    text = __take(@__bounds[1])
    @__pos = @__previous unless advances
    gives_text ? text : text.bytesize
  end

  def __step(count)
    @__previous = @__pos
    @__pattern = nil
    @__bounds = count && [@__pos, @__pos + count]
    __take(@__pos + count) if count
  end

  def __move_to(offset)
    @__pos = offset
    @__bounds = nil
    self
  end

  def __group(number)
    start = @__bounds[number * 2]
    start && @__string.byteslice(start, @__bounds[(number * 2) + 1] - start)
  end

  def __named_group(name)
    numbers = @__pattern.named_captures[name] if Regexp === @__pattern
    raise IndexError, "undefined group name reference: #{name}" unless numbers

    numbers.filter_map { |number| __group(number) }.last
  end
end
