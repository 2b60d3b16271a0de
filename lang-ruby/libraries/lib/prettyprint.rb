# Lays text out in groups. A group goes on one line if it fits, with what must follow it; otherwise each of its own
# breaks starts a new line.
class PrettyPrint
  Text = Struct.new(:string, :width)
  Break = Struct.new(:string, :width, :indent)
  Group = Struct.new(:parts, :width)
  private_constant :Text, :Break, :Group

  attr_reader :output, :maxwidth, :newline, :genspace, :indent

  def self.format(output = +"", maxwidth = 79, newline = "\n", genspace = nil)
    printer = new(output, maxwidth, newline, &genspace)
    yield printer
    printer.flush
    output
  end

  def self.singleline_format(output = +"", *, &) = format(output, Float::INFINITY, &)

  def initialize(output = +"", maxwidth = 79, newline = "\n", &genspace)
    @output = output
    @maxwidth = maxwidth
    @newline = newline
    @genspace = genspace || ->(count) { " " * count }
    @indent = @column = 0
    @parts = []
  end

  def text(string, width = string.length) = @parts << Text.new(string, width)
  def breakable(separator = " ", width = separator.length) = @parts << Break.new(separator, width, @indent)
  def fill_breakable(...) = group { breakable(...) }

  def group(indent = 0, open = "", close = "", open_width = open.length, close_width = close.length, &)
    text(open, open_width)
    group_sub { nest(indent, &) }
    text(close, close_width)
  end

  def group_sub
    outer = @parts
    @parts = []
    yield
  ensure
    @parts = outer << Group.new(@parts, @parts.sum(&:width))
  end

  def nest(indent)
    @indent += indent
    yield
  ensure
    @indent -= indent
  end

  def flush
    lay_out(Group.new(@parts, @parts.sum(&:width)), 0)
    @parts = []
  end

  private

  # `trailing` is the width of what follows `group` before the next chance of a new line.
  def lay_out(group, trailing)
    is_broken = @column + group.width + trailing > @maxwidth
    group.parts.zip(trailing_widths(group.parts, trailing)) do |part, following|
      next lay_out(part, is_broken ? following : 0) if Group === part

      starts_line = is_broken && Break === part
      starts_line ? @output << @newline << @genspace.call(part.indent) : @output << part.string
      @column = starts_line ? part.indent : @column + part.width
    end
  end

  def trailing_widths(parts, trailing)
    widths = parts.reverse.map do |part|
      trailing.tap { trailing = Break === part ? 0 : trailing + part.width }
    end
    widths.reverse
  end
end
