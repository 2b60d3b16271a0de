# What follows from `gets`.
module IO::Lines
  def lineno = @__lineno || 0
  def readline(...) = gets(...) || raise(EOFError, "end of file reached")
  def readlines(...) = each_line(...).to_a

  def lineno=(number)
    @__lineno = Kernel.__to_int(number)
  end

  def each_line(*separator, **options)
    return to_enum(:each_line, *separator, **options) unless block_given?
    raise ArgumentError, "invalid limit: 0 for each_line" if separator.last == 0

    while (line = gets(*separator, **options))
      yield line
    end
    self
  end
  alias each each_line
end
