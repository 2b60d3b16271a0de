# The files that ARGV names, one after another, or else standard input.
class Process::Input
  def inspect = "ARGF"
  alias to_s inspect
  def filename = __current.respond_to?(:path) ? __current.path : "-"
  def eof? = __current.eof?
  def read = each_line(nil).to_a.join

  def __current
    @__current = nil if !ARGV.empty? && File === @__current && @__current.eof? && @__current.close.nil?
    @__current ||= File.open(ARGV.shift) unless ARGV.empty?
    @__current || $stdin
  end

  def gets(...)
    line = __current.gets(...)
    line = __current.gets(...) while line.nil? && !ARGV.empty?
    $. = @__lineno = lineno + 1 if line
    line
  end
end
