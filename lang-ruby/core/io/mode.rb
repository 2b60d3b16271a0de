# The flags and encodings that a mode such as `"r+b"`, `"w:utf-8"` or `File::RDWR` asks for.
class IO::Mode
  def initialize(mode, options)
    raise ArgumentError, "mode specified twice" if mode && options[:mode]

    mode = mode || options[:mode] || "r"
    text = Kernel.__try_str(mode)
    letters, names = text&.split(":", 2)
    @__flags = (text ? __parse(letters.to_s) : Kernel.__to_int(mode)) | (options[:flags] || 0)
    @__is_binary = letters&.include?("b") || options[:binmode] || false
    @__newline = options[:newline] || %i[universal crlf cr].find { |style| options[:"#{style}_newline"] }
    @__is_text = letters&.include?("t") || options[:textmode]
    raise ArgumentError, "encoding specified twice" if names && (options[:encoding] || options[:external_encoding])

    __choose_encodings(names || options[:encoding], options)
  end

  def __parse(letters)
    raise ArgumentError, "invalid access mode #{letters}" unless letters.match?(/\A(?:[ra][+bt]*|w[+btx]*)\z/)

    flags = { "r" => 0, "w" => File::CREAT | File::TRUNC, "a" => File::CREAT | File::APPEND }[letters[0]]
    flags |= File::EXCL if letters.include?("x")
    flags | (letters.include?("+") ? File::RDWR : (letters[0] == "r" ? File::RDONLY : File::WRONLY))
  end

  def __choose_encodings(names, options)
    external, internal = String === names ? names.split(":") : names
    external = options[:external_encoding] || external
    internal = options[:internal_encoding] || internal
    @__drops_mark = String === external && external.match?(/\Abom\|/i)
    external = external[4..] if @__drops_mark
    @__external = external ? Encoding.find(external) : (Encoding::BINARY if @__is_binary)
    @__internal = Encoding.find(internal) if internal && internal != "-"
  end

  def flags = @__flags
  def reads? = @__flags & 3 != File::WRONLY
  def writes? = @__flags & 3 != File::RDONLY
  def binary? = @__is_binary
  def unifies_newlines? = @__newline ? @__newline == :universal : @__is_text
  def written_newline = (@__newline if %i[crlf cr].include?(@__newline))
  def drops_mark? = @__drops_mark
  def external = @__external
  def internal = @__internal
end
