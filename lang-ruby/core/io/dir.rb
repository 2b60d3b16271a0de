class Dir
  def self.exist?(path) = File.directory?(path)
  def self.home = ENV.fetch("HOME")
  def self.entries(path) = [".", "..", *children(path)]
  def self.each_child(path, &) = children(path).each(&)
  def self.empty?(path) = children(path).empty?
  def self.[](*patterns, **options) = glob(patterns, **options)

  def self.glob(patterns, base: ".", &block)
    found = Array(patterns).flat_map { |pattern| __expand_braces(File.path(pattern)) }.flat_map do |pattern|
      __matches(File.path(base), pattern.start_with?("/") ? "/" : "", pattern.split("/").reject(&:empty?)).sort
    end
    block ? found.each(&block) && nil : found
  end

  def self.__expand_braces(pattern)
    group = /\{([^{}]*)\}/.match(pattern) or return [pattern]
    group[1].split(",", -1).flat_map { |choice| __expand_braces(group.pre_match + choice + group.post_match) }
  end

  def self.__matches(base, prefix, parts)
    part, *rest = parts
    place = File.absolute_path(prefix, base)
    return File.exist?(place) ? [prefix.chomp("/")] : [] unless part
    return __matches(base, "#{prefix}#{part}/", rest) unless part.match?(/[*?\[]/)
    return [] unless File.directory?(place)

    is_deep = part == "**" && !rest.empty?
    names = children(place).select { |name| File.fnmatch?(part, name) }
    below = names.flat_map { |name| __matches(base, "#{prefix}#{name}/", is_deep ? parts : rest) }
    is_deep ? below + __matches(base, prefix, rest) : below
  end
end
