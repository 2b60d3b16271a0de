class Pathname
  VERSION = "0.4.0".freeze

  def self.pwd = new(Dir.pwd)
  def self.getwd = pwd

  def self.glob(*args, **options, &block)
    found = Dir.glob(*args, **options).map { |path| new(path) }
    block ? found.each(&block) && nil : found
  end

  def initialize(path)
    @path = File.path(path).dup
  end

  def to_s = @path.dup
  alias to_path to_s
  def inspect = "#<Pathname:#{@path}>"
  def ==(other) = Pathname === other && @path == other.to_s
  alias === ==
  alias eql? ==
  def <=>(other) = (@path.tr("/", "\0") <=> other.to_s.tr("/", "\0") if Pathname === other)
  def hash = @path.hash
  def freeze = tap { @path.freeze }.then { super }
  def absolute? = @path.start_with?("/")
  def relative? = !absolute?
  def root? = @path.match?(%r{\A/+\z})
  def each_filename(&block) = block ? names.each(&block) && nil : to_enum(:each_filename)
  def parent = join("..")
  def sub(...) = self.class.new(@path.sub(...))
  def sub_ext(extension) = self.class.new(@path.delete_suffix(extname) + extension)
  def split = [dirname, basename]
  def join(*parts) = parts.inject(self, :+)
  def fnmatch?(pattern, *flags) = File.fnmatch?(pattern, @path, *flags)
  alias fnmatch fnmatch?

  def +(other)
    other = Pathname.new(other)
    return other if other.absolute?

    own = names
    theirs = other.names
    while %w[. ..].include?(theirs.first)
      own.pop while own.last == "."
      break if theirs.first == ".." && (own.last == ".." || (own.empty? && relative?))

      own.pop if theirs.shift == ".."
    end
    own.pop while own.last == "."
    with_names(own + theirs, other.to_s.end_with?("/") && !theirs.empty?)
  end
  alias / +

  def cleanpath(keeps_parents = false)
    kept = names.each_with_object([]) do |name, stack|
      if name != ".." then stack << name unless name == "."
      elsif stack.empty? then stack << name if relative?
      else keeps_parents || stack.last == ".." ? stack << name : stack.pop
      end
    end
    with_names(kept)
  end

  def relative_path_from(base)
    base = Pathname.new(base).cleanpath
    if absolute? != base.absolute?
      raise ArgumentError, "different prefix: #{(absolute? ? "/" : "").inspect} and #{base.to_s.inspect}"
    end

    own, theirs = [cleanpath, base].map { |path| path.names - ["."] }
    shared = own.zip(theirs).take_while { |mine, other| mine == other }.size
    raise ArgumentError, "base_directory has ..: #{base.to_s.inspect}" if theirs.drop(shared).include?("..")

    Pathname.new(".").with_names(([".."] * (theirs.size - shared)) + own.drop(shared))
  end

  def descend(&block)
    steps = (absolute? ? 0 : 1).upto(names.size).map { |count| with_names(names.first(count)) }
    block ? steps.each(&block) && nil : steps.each
  end

  def ascend(&block) = block ? descend.reverse_each(&block) && nil : descend.to_a.reverse.each

  %i[basename dirname expand_path realpath realdirpath readlink].each do |name|
    define_method(name) { |*args| self.class.new(File.public_send(name, @path, *args)) }
  end

  %i[
    extname exist? file? directory? symlink? pipe? socket?
    readable? writable? executable? owned? zero? size size? stat lstat
    atime mtime ctime birthtime ftype read binread readlines write binwrite open rename truncate sysopen world_readable?
    world_writable?
  ].each do |name|
    define_method(name) { |*args, **options, &block| File.public_send(name, @path, *args, **options, &block) }
  end

  def each_line(...) = File.foreach(@path, ...)
  def chmod(mode) = File.chmod(mode, @path)
  def chown(user, group) = File.chown(user, group, @path)
  def utime(accessed, modified) = File.utime(accessed, modified, @path)
  def make_link(existing) = File.link(existing, @path)
  def make_symlink(target) = File.symlink(target, @path)
  def empty? = directory? ? Dir.empty?(@path) : zero?
  def mkdir(...) = Dir.mkdir(@path, ...)
  def rmdir = Dir.rmdir(@path)
  def opendir(&) = Dir.open(@path, &)
  def entries = Dir.entries(@path).map { |name| self.class.new(name) }
  def unlink = directory? && !symlink? ? rmdir : File.delete(@path)
  alias delete unlink

  def children(has_directory = true)
    Dir.children(@path).map { |name| self.class.new(has_directory && @path != "." ? File.join(@path, name) : name) }
  end

  def each_child(has_directory = true, &) = children(has_directory).each(&)

  def glob(pattern, flags = 0, &block)
    found = Dir.glob(pattern, flags, base: @path).map { |path| self + path }
    block ? found.each(&block) && nil : found
  end

  def mkpath(mode: nil) = tap { require("fileutils").then { FileUtils.mkdir_p(@path, mode:) } }
  def rmtree(**) = tap { require("fileutils").then { FileUtils.rm_rf(@path, **) } }

  def find(**)
    return to_enum(:find, **) unless block_given?

    require "find"
    Find.find(@path, **) { |path| yield self.class.new(@path == "." ? path.delete_prefix("./") : path) }
  end

  protected

  def names = @path.split("/").reject(&:empty?)

  def with_names(names, has_slash = false)
    path = "#{"/" if absolute?}#{names.join("/")}#{"/" if has_slash}"
    self.class.new(path.empty? ? "." : path)
  end
end
