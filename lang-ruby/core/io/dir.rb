class Dir
  def self.exist?(path) = File.directory?(path)
  def self.children(path, **) = __children(path)
  def self.entries(path, **) = [".", "..", *__children(path)]
  def self.each_child(path, **, &block) = block ? __children(path).each(&block) && nil : to_enum(:each_child, path)
  def self.foreach(path, **, &block) = block ? entries(path).each(&block) && nil : to_enum(:foreach, path)
  def self.empty?(path) = File.stat(path).directory? && __children(path).empty?

  def self.home(user = nil)
    raise ArgumentError, "user #{user} doesn't exist" if user && user != ENV.fetch("USER", nil)

    ENV.fetch("HOME") { raise ArgumentError, "couldn't find HOME environment -- expanding '~'" }.dup
  end

  # The working directory is the scope's own, not the process's.
  def self.chdir(path = home)
    return __change(path) || 0 unless block_given?

    previous = pwd
    __change(path)
    begin
      yield path
    ensure
      __change(previous)
    end
  end

  def self.open(path, **)
    directory = new(path)
    block_given? ? yield(directory) : directory
  end

  def self.[](*patterns, **options) = glob(patterns.flatten, **options)

  def self.glob(patterns, positional_flags = 0, flags: positional_flags, base: nil, sort: true, &block)
    raise ArgumentError, "expected true or false as sort: #{sort.inspect}" unless [true, false].include?(sort)

    base = base.nil? || base == "" ? "." : File.path(base)
    found = Array(patterns).flat_map { |pattern| __glob(File.path(pattern), base, flags) }
    block ? found.each(&block) && nil : found
  end

  def self.__glob(pattern, base, flags)
    found = __expand_braces(pattern).flat_map do |choice|
      parts = choice.split("/", -1)
      next [] if parts.empty?

      parts[0].empty? ? __matches("", "/", parts.drop(1), flags) : __matches("#{base}/", "", parts, flags)
    end
    # Choices come in their own order, except below `**`, where they come in that of the walk.
    pattern.match?(%r(\A[^{]*\*\*/[^/]*\{)) ? found.uniq.sort_by { |path| path.split("/") } : found
  end

  def self.__expand_braces(pattern)
    group = /(?<!\\)\{((?:\\.|[^{}\\]|\g<0>)*)\}/.match(pattern) or return [pattern]
    choices = "#{group[0][1...-1]},".scan(/((?:\\.|[^{},\\]|(\{(?:[^{}]|\g<2>)*\}))*),/).map(&:first)
    choices.flat_map { |choice| __expand_braces(group.pre_match + choice + group.post_match) }
  end

  # The paths that start with `prefix`, go on as `parts` say, and exist under `base`.
  def self.__matches(base, prefix, parts, flags)
    part, *rest = parts
    return __below(base, prefix, part.gsub(/\\(.)/, '\1'), rest, flags) unless part.match?(/[*?\[]/)

    names = File.directory?(base + prefix) && File.readable?(base + prefix) ? __children(base + prefix).sort : []
    return __descend(base, prefix, names, parts, flags) if part == "**" && !rest.empty?

    names.unshift(".") if prefix.empty?
    wildcard = File.__wildcard(part, flags)
    names.select { |name| wildcard.match?(name.scrub) }.flat_map { |name| __below(base, prefix, name, rest, flags) }
  end

  def self.__below(base, prefix, name, rest, flags)
    return __matches(base, "#{prefix}#{name}/", rest, flags) unless rest.empty?

    !(prefix + name).empty? && File.__look(base + prefix + name, false) ? [prefix + name] : []
  end

  def self.__descend(base, prefix, names, parts, flags)
    folders = names.select do |name|
      is_shown = flags.anybits?(File::FNM_DOTMATCH) || !name.start_with?(".")
      is_shown && File.__look(base + prefix + name, false)&.directory?
    end
    deeper = folders.flat_map { |name| __matches(base, "#{prefix}#{name}/", parts, flags) }
    (__matches(base, prefix, parts.drop(1), flags) + deeper).sort_by { |path| path.split("/") }
  end

  def initialize(path, **)
    @__path = File.path(path)
    @__names = Dir.entries(@__path)
    @__position = 0
  end

  def path = @__path
  alias to_path path
  def inspect = "#<#{self.class}:#{@__path}>"
  def __names = @__names || raise(IOError, "closed directory")
  def children = __names.drop(2)
  def each(&block) = block ? __names.each(&block) && self : to_enum(:each)
  def each_child(&block) = block ? children.each(&block) && self : to_enum(:each_child)
  def read = __names[@__position]&.tap { @__position += 1 }
  def tell = @__position
  alias pos tell
  def rewind = seek(0)
  def close = @__names = nil
  def chdir(&) = Dir.chdir(@__path, &)

  def seek(position)
    @__position = position
    self
  end
end
