class File
  def self.open(*args, **options)
    file = new(*args, **options)
    return file unless block_given?

    begin
      yield file
    ensure
      file.close
    end
  end

  def self.read(path, count = nil, **options) = File.open(path, **options) { |file| file.read(count) }
  def self.binread(path) = read(path, mode: "rb")
  def self.write(path, text, mode: "w", **options) = File.open(path, mode, **options) { |file| file.write(text) }
  def self.binwrite(path, text) = write(path, text, mode: "wb")

  def self.readlines(path, *separator, chomp: false, **options)
    File.open(path, **options) { |file| file.readlines(*separator, chomp:) }
  end

  def self.foreach(path, *separator, **options, &) = readlines(path, *separator, **options).each(&)
  def self.exist?(file) = !__kind(path(file)).nil?
  def self.file?(file) = __kind(path(file)) == :file
  def self.directory?(file) = __kind(path(file)) == :directory
  def self.executable?(file) = __executable?(path(file))
  def self.size(file) = __size(path(file))
  def self.zero?(file) = file?(file) && size(file) == 0
  def self.empty?(file) = zero?(file)
  def self.delete(*files) = files.each { |file| __remove(path(file)) }.size
  def self.unlink(...) = delete(...)
  def self.rename(from, to) = __rename(path(from), path(to)) || 0
  def self.size?(file) = (size(file).nonzero? if exist?(file))
  def self.realdirpath(file) = exist?(file) ? realpath(file) : join(realpath(dirname(file)), basename(file))
  def self.realpath(file, base = nil) = __canonical(expand_path(file, base))

  def initialize(path, access = "r", _permissions = nil, mode: access, encoding: nil)
    @__path = File.path(path)
    letters, _, named = mode.partition(":")
    @__reads = letters.match?(/[r+]/)
    @__writes = letters.match?(/[wa+]/)
    encoding = (encoding || named).to_s
    drops_mark = encoding.match?(/\Abom\|/i)
    @__encoding = Encoding.find(encoding.sub(/\Abom\|/i, "")[/[^:]+/]) unless encoding.empty?
    @__is_binary = letters.include?("b") && !@__encoding
    @__handle = File.__open(@__path, letters.include?("x") ? "x" : letters[0], letters.include?("+"))
    rewind if drops_mark && read(3) != "\ufeff".b
  end

  def path = @__path
  alias to_path path
  def inspect = "#<File:#{@__path}#{" (closed)" if closed?}>"
  def size = File.size(@__path)
  def flush = self
  def pos = File.__seek(@__handle, 0, SEEK_CUR) - __waiting
  alias tell pos
  def rewind = (@__lineno = seek(0))
  def __take(count, is_text) = is_text && @__encoding ? super.force_encoding(@__encoding) : super
  def __read_more = @__reads ? File.__read(@__handle) : raise(IOError, "not opened for reading")

  def __write_text(text)
    raise IOError, "not opened for writing" unless @__writes

    seek(0, SEEK_CUR) if __waiting > 0
    File.__write(@__handle, text)
  end

  def seek(offset, whence = SEEK_SET)
    whence = %i[SET CUR END].index(whence) || whence
    File.__seek(@__handle, whence == SEEK_CUR ? offset - __waiting : offset, whence)
    @__buffer = nil
    0
  end

  def pos=(offset)
    seek(offset)
  end

  def close
    File.__close(@__handle)
    super
  end
end
