class File
  SEPARATOR = "/".freeze
  ALT_SEPARATOR = nil
  PATH_SEPARATOR = ":".freeze

  def self.path(file) = Kernel.__to_str(file.respond_to?(:to_path) ? file.to_path : file)
  def self.absolute_path?(file) = path(file).start_with?("/")
  def self.split(file) = [dirname(file), basename(file)]
  def self.extname(file) = basename(file).sub(/\A\.+/, "")[/\.[^.]*\z/] || ""

  def self.fnmatch?(pattern, file)
    tokens = { "*" => ".*", "?" => "." }
    source = pattern.gsub(/\[[^\]]+\]|\\?./m) do |token|
      tokens[token] || (token.size > 2 ? token.sub(/\A\[!/, "[^") : Regexp.escape(token[-1]))
    end
    path(file).match?(/\A#{"(?!\\.)" unless pattern.start_with?(".")}#{source}\z/m)
  end

  def self.fnmatch(...) = fnmatch?(...)

  def self.join(*parts)
    parts.flatten.map { |part| path(part) }.inject do |joined, part|
      joined.end_with?("/") ? joined + part.sub(%r{\A/+}, "") : "#{joined}#{"/" unless part.start_with?("/")}#{part}"
    end || ""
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
    absolute_path(file == "~" || file.start_with?("~/") ? Dir.home + file[1..] : file, base && expand_path(base))
  end

  def self.absolute_path(file, base = nil)
    file = "#{base ? absolute_path(base) : Dir.pwd}/#{path(file)}" unless absolute_path?(file)
    parts = []
    path(file).split("/").each { |part| part == ".." ? parts.pop : (parts << part unless part.empty? || part == ".") }
    "/#{parts.join("/")}"
  end
end
