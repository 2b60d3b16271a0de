# The last match is kept as `@bounds`: the bytes at which each group starts and ends.
class StringScanner
  class Error < StandardError; end

  Version = "3.1.6".freeze

  def self.must_C_version = self

  attr_reader :string, :pos
  alias pointer pos

  def initialize(string, _obsolete = nil, fixed_anchor: false)
    @string = Kernel.__to_str(string)
    @fixed_anchor = fixed_anchor ? true : false
    @pos = 0
    @bounds = @pattern = @previous = nil
  end

  def fixed_anchor? = @fixed_anchor
  def charpos = @string.byteslice(0, @pos).size
  def eos? = @pos >= @string.bytesize
  def rest? = !eos?
  def rest = @string.byteslice(@pos..) || @string.byteslice(0, 0)
  def rest_size = [@string.bytesize - @pos, 0].max
  def peek_byte = @string.getbyte(@pos)
  def beginning_of_line? = (@pos == 0 || @string.getbyte(@pos - 1) == 10 if @pos <= @string.bytesize)
  alias bol? beginning_of_line?

  def string=(string)
    @string = Kernel.__to_str(string)
    reset
  end

  def concat(more)
    @string << Kernel.__to_str(more)
    self
  end
  alias << concat

  def pos=(offset)
    offset = Kernel.__to_index(offset)
    offset += @string.bytesize if offset < 0
    @pos = offset.between?(0, @string.bytesize) ? offset : raise(RangeError, "index out of range")
  end
  alias pointer= pos=

  def reset = move_to(0)
  def terminate = move_to(@string.bytesize)
  def unscan = @bounds ? move_to(@previous) : raise(Error, "unscan failed: previous match record not exist")

  def peek(count)
    count = Kernel.__to_index(count)
    raise ArgumentError, "negative string size (or size too big)" if count < 0

    @string.byteslice(@pos, count) || @string.byteslice(0, 0)
  end

  def scan(pattern) = find(pattern, true) && take(@bounds[1])
  def scan_until(pattern) = find(pattern, false) && take(@bounds[1])
  def skip(pattern) = find(pattern, true) && ((@pos = @bounds[1]) - @previous)
  def skip_until(pattern) = find(pattern, false) && ((@pos = @bounds[1]) - @previous)
  def match?(pattern) = find(pattern, true) && (@bounds[1] - @pos)
  def exist?(pattern) = find(pattern, false) && (@bounds[1] - @pos)
  def check(pattern) = find(pattern, true) && @string.byteslice(@pos, @bounds[1] - @pos)
  def check_until(pattern) = find(pattern, false) && @string.byteslice(@pos, @bounds[1] - @pos)
  def scan_full(pattern, advances, gives_text) = find(pattern, true) && outcome(advances, gives_text)
  def search_full(pattern, advances, gives_text) = find(pattern, false) && outcome(advances, gives_text)
  def getch = step(eos? ? nil : (@string.ascii_only? ? 1 : @string.byteslice(@pos, 4)[0].bytesize))
  def get_byte = step(eos? ? nil : 1)
  def scan_byte = get_byte&.getbyte(0)

  def scan_integer(base: 10)
    raise ArgumentError, "Unsupported integer base: #{base.inspect}, expected 10 or 16" unless [10, 16].include?(base)
    unless @string.encoding.ascii_compatible?
      raise Encoding::CompatibilityError, "ASCII incompatible encoding: #{@string.encoding}"
    end

    digits = scan(base == 10 ? /[-+]?\d+/ : /[-+]?(?:0x)?\h+/)
    @pattern = nil
    digits&.to_i(base)
  end

  def matched? = !@bounds.nil?
  def matched = @bounds && group(0)
  def matched_size = @bounds && (@bounds[1] - @bounds[0])
  def pre_match = @bounds && @string.byteslice(0, @bounds[0])
  def post_match = @bounds && @string.byteslice(@bounds[1]..)
  def size = @bounds && (@bounds.size / 2)
  def captures = @bounds && (1...size).map { |number| group(number) }
  def values_at(*groups) = @bounds && groups.map { |group| self[group] }
  def named_captures = Regexp === @pattern ? @pattern.names.to_h { |name| [name, self[name]] } : {}

  def [](key)
    return unless @bounds
    return named_group(key.to_s) if Symbol === key || String === key

    number = Kernel.__to_index(key)
    group(number) if number.between?(-size, size - 1)
  end

  def inspect
    return "#<StringScanner fin>" if eos?

    before = "#{"#{"..." if @pos > 5}#{@string.b[[@pos - 5, 0].max...@pos]}".b.inspect} " if @pos > 0
    "#<StringScanner #{@pos}/#{@string.bytesize} #{before}@ #{"#{peek(5).b}#{"..." if rest_size > 5}".b.inspect}>"
  end

  private

  def find(pattern, is_anchored)
    @previous = @pos
    @pattern = pattern
    @bounds = if Regexp === pattern
                pattern.__scan(@string, @pos, is_anchored, @fixed_anchor)
              else
                find_text(pattern, is_anchored)
              end
  end

  def find_text(pattern, is_anchored)
    text = Kernel.__to_str(pattern)
    start = @string.__scan_text(text, @pos, is_anchored)
    [start, start + text.bytesize] if start
  end

  def take(stop)
    text = @string.byteslice(@pos, stop - @pos)
    @pos = stop
    text
  end

  def outcome(advances, gives_text)
    text = take(@bounds[1])
    @pos = @previous unless advances
    gives_text ? text : text.bytesize
  end

  def step(count)
    @previous = @pos
    @pattern = nil
    @bounds = count && [@pos, @pos + count]
    take(@pos + count) if count
  end

  def move_to(offset)
    @pos = offset
    @bounds = nil
    self
  end

  def group(number)
    start = @bounds[number * 2]
    start && @string.byteslice(start, @bounds[(number * 2) + 1] - start)
  end

  def named_group(name)
    numbers = @pattern.named_captures[name] if Regexp === @pattern
    raise IndexError, "undefined group name reference: #{name}" unless numbers

    numbers.filter_map { |number| group(number) }.last
  end
end
