require "delegate"
require "tmpdir"

class Tempfile < DelegateClass(File)
  class << self
    def create(affixes = "", parent = nil, mode: 0, anonymous: false, **options)
      file = nil
      Dir::Tmpname.create(affixes, parent) do |path|
        file = File.new(path, mode | File::RDWR | File::CREAT | File::EXCL, 0o600, **options)
      end
      File.delete(file.path) if anonymous
      return file unless block_given?

      begin
        yield file
      ensure
        file.close
        FileUtils.rm_f(file.path) unless anonymous
      end
    end

    def open(*args, **options)
      file = new(*args, **options)
      return file unless block_given?

      begin
        yield file
      ensure
        file.close
      end
    end

    # The paths that have not been removed yet. Any that are left go when the program ends.
    def __pending
      @__pending ||= Set.new.tap { |paths| at_exit { FileUtils.rm_f(paths.to_a) } }
    end

    def __remover(path) = ->(_id = nil) { FileUtils.rm_f(path) if __pending.delete?(path) }
  end

  def initialize(affixes = "", parent = nil, **options)
    super(Tempfile.create(affixes, parent, **options))
    @options = options.except(:mode)
    @path = __getobj__.path
    Tempfile.__pending << @path
    ObjectSpace.define_finalizer(self, Tempfile.__remover(@path))
  end

  attr_reader :path

  def size = closed? ? File.size(@path) : __getobj__.size
  alias length size
  def inspect = "#<#{self.class}:#{@path}#{" (closed)" if closed?}>"
  def close! = close(true)

  def open
    __getobj__.close
    __setobj__(File.new(@path, File::RDWR, **@options))
  end

  def close(unlinks = false)
    __getobj__.close
    unlink if unlinks
  end

  def unlink
    Tempfile.__remover(@path).call
    @path = nil
    true
  end
  alias delete unlink
end
