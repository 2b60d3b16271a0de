class File
  SEPARATOR = "/".freeze
  Separator = SEPARATOR
  ALT_SEPARATOR = nil
  PATH_SEPARATOR = ":".freeze

  def self.absolute_path?(file) = path(file).start_with?("/")
  def self.split(file) = [dirname(file), basename(file)]

  def self.extname(file)
    name = basename(file)
    dot = name.byterindex(".")
    dot && name.byteslice(0, dot).count(".") < dot ? name.byteslice(dot..) : +""
  end

  def self.fnmatch?(pattern, file, flags = 0)
    patterns = flags.anybits?(FNM_EXTGLOB) ? Dir.__expand_braces(pattern) : [Kernel.__to_str(pattern)]
    patterns.any? { |choice| __wildcard(choice, flags).match?(path(file).scrub) }
  end

  # The last few are kept, since a pattern is usually tried on many paths.
  def self.__wildcard(pattern, flags)
    known = (($__wildcards ||= {})[flags] ||= {})
    known.clear if known.size > 256
    known[pattern] ||= __compile_wildcard(pattern, flags)
  end

  def self.__compile_wildcard(pattern, flags)
    is_path = flags.anybits?(FNM_PATHNAME)
    any = is_path ? "[^/]" : "."
    # A wildcard does not match a dot that starts a name.
    guard = "(?!(?<!#{any})\\.)" unless flags.anybits?(FNM_DOTMATCH)
    escape = flags.anybits?(FNM_NOESCAPE) ? "" : "\\\\?"
    source = pattern.gsub(%r{(?<![^/])\*\*/|\*+|\[[!^]?(?:#{escape}[^\]])+\]|#{escape}.}m) do |token|
      case token
      when "**/" then is_path ? "(?:#{guard}[^/]*/)*" : "#{guard}.*/"
      when "?" then "#{guard}#{any}"
      when /\A\*/ then "#{guard}#{any}*"
      when /\A\[./m then "#{guard}(?=#{any})[#{token[1...-1].sub(/\A!/, "^").gsub(/[\[&]/) { |sign| "\\#{sign}" }}]"
      else Regexp.escape(token[-1])
      end
    end
    Regexp.new("\\A#{source}\\z", flags.anybits?(FNM_CASEFOLD) ? "mi" : "m")
  end

  def self.fnmatch(...) = fnmatch?(...)

  def self.join(*parts)
    joined = nil
    (parts.all?(String) ? parts : parts.flatten).each do |part|
      part = path(part)
      next joined = part.__plain_copy unless joined

      joined.chop! while part.start_with?("/") && joined.end_with?("/")
      joined << "/" unless part.start_with?("/") || joined.end_with?("/")
      joined << part
    end
    joined || +""
  end

  def self.basename(file, suffix = "")
    file = path(file)
    name = file.split("/").last || file[0, 1]
    suffix = extname(name) if suffix == ".*"
    name == suffix ? name : name.delete_suffix(suffix)
  end

  def self.dirname(file, levels = 1)
    file = path(file)
    parts = file.split("/")
    levels.times { nil while parts.pop == "" }
    parts.pop while parts.last == ""
    return parts.join("/") unless parts.empty?

    file.start_with?("/") ? "/" : "."
  end

  def self.expand_path(file, base = nil)
    file = path(file)
    if file.start_with?("~")
      user, slash, rest = file[1..].partition("/")
      file = Dir.home(user.empty? ? nil : user) + slash + rest
    end
    absolute_path(file, base && expand_path(base))
  end

  def self.absolute_path(file, base = nil)
    file = "#{base ? absolute_path(base) : Dir.pwd}/#{path(file)}" unless absolute_path?(file)
    parts = []
    path(file).split("/").each { |part| part == ".." ? parts.pop : (parts << part unless part.empty? || part == ".") }
    "/#{parts.join("/")}"
  end
end
