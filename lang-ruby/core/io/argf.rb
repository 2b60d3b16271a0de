# The files that ARGV names, one after another, or else standard input.
class Process::Input
  def inspect = "ARGF"
  alias to_s inspect
  def argv = ARGV
  def filename = file.equal?($stdin) ? "-" : file.path
  alias path filename
  def eof? = file.eof?
  alias eof eof?
  def to_a(...) = readlines(...)
  def to_io = file.to_io
  def fileno = file.fileno
  def binmode = file.binmode && self
  def close = file.close || self
  def closed? = file.closed?
  def getc = __across(&:getc)
  def getbyte = __across(&:getbyte)
  def __read_line(separator, limit) = __across { |io| io.gets(separator, limit) }

  def read(count = nil)
    return each_line(nil).to_a.join unless count

    bytes = "".b
    while bytes.size < count
      more = __across { |io| io.read(count - bytes.size) } or break
      bytes << more
    end
    bytes unless bytes.empty? && count > 0
  end

  def file
    __advance unless @__file || ARGV.empty?
    @__file || $stdin
  end

  def __advance
    @__file.close if File === @__file
    name = ARGV.shift
    @__file = name == "-" ? $stdin : File.open(name)
  end

  # What the block reads from the first file that has anything left.
  def __across
    __advance until (found = yield file) || ARGV.empty?
    found
  end
end
