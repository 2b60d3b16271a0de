class OptionParser
  VERSION = "0.8.1".freeze

  class ParseError < RuntimeError
    attr_reader :args
    attr_writer :reason

    def initialize(*args)
      @args = args
      super()
    end

    def reason = @reason || self.class.name.split("::").last.gsub(/(?<=.)(?=[A-Z])/, " ").downcase
    def message = "#{reason}: #{args.join(" ")}"
    alias to_s message
    def recover(argv) = argv.unshift(*args)
  end

  class InvalidOption < ParseError; end
  class AmbiguousOption < ParseError; end
  class MissingArgument < ParseError; end
  class NeedlessArgument < ParseError; end
  class InvalidArgument < ParseError; end
  class AmbiguousArgument < InvalidArgument; end

  # The switches by their short and long spellings, without the dashes.
  List = Struct.new(:short, :long)

  attr_reader :top
  attr_writer :banner, :program_name, :version
  attr_accessor :release, :summary_width, :summary_indent, :default_argv, :require_exact, :raise_unknown
  alias set_banner banner=
  alias set_program_name program_name=
  alias set_summary_width summary_width=
  alias set_summary_indent summary_indent=

  def self.accept(kind, pattern = nil, &converter) = Switch.register(Switch::TYPES, kind, pattern, converter)

  def initialize(banner = nil, width = 32, indent = " " * 4)
    @banner = banner
    @summary_width = width
    @summary_indent = indent
    @default_argv = ARGV
    @raise_unknown = true
    @entries = []
    @tail = []
    @types = {}
    @top = List.new({}, { "help" => help_switch, "version" => version_switch })
    yield self if block_given?
  end

  def accept(kind, pattern = nil, &converter) = Switch.register(@types, kind, pattern, converter)
  def define(*spec, &handler) = @entries.push(add_switch(spec, handler)).last
  def define_head(*spec, &handler) = @entries.unshift(add_switch(spec, handler)).first
  def define_tail(*spec, &handler) = @tail.push(add_switch(spec, handler)).last
  def on(...) = tap { define(...) }
  def on_head(...) = tap { define_head(...) }
  def on_tail(...) = tap { define_tail(...) }
  alias def_option define
  alias def_head_option define_head
  alias def_tail_option define_tail
  def separator(text) = @entries << text

  def program_name = @program_name || File.basename($0, ".*")
  def banner = @banner || "Usage: #{program_name} [options]"
  def version = @version || (Object.const_get(:Version) if Object.const_defined?(:Version))
  def ver = ("#{program_name} #{Array(version).join(".")}#{" (#{release})" if release}" if version)
  def warn(message = $!) = Kernel.warn("#{program_name}: #{message}")
  def abort(message = $!) = Kernel.abort("#{program_name}: #{message}")

  def summarize(lines = [], width = @summary_width, _most = nil, indent = @summary_indent)
    (@entries + @tail).each do |entry|
      own_lines = Switch === entry ? entry.summary(width, indent) : [entry.to_s.chomp]
      own_lines.each { |line| block_given? ? yield(line) : lines << "#{line}\n" }
    end
    lines
  end

  def help = summarize(+"#{banner.chomp}\n")
  alias to_s help
  def to_a = help.lines

  # Takes options from `argv` up to the first other argument. With a block, it yields those and goes on.
  def order!(argv = default_argv, into: nil)
    catch(:terminate) do
      while (word = argv.shift) && word != "--"
        next if word.match?(/\A-./) && option(word, argv, into)
        break argv.unshift(word) unless block_given?

        yield word
      end
    end
    argv
  end

  def permute!(argv = default_argv, into: nil)
    others = []
    order!(argv, into:) { |word| others << word }
    argv.unshift(*others)
  end

  def parse!(argv = default_argv, into: nil) = ENV.key?("POSIXLY_CORRECT") ? order!(argv, into:) : permute!(argv, into:)
  def order(*argv, into: nil, &) = order!(argv.flatten, into:, &)
  def permute(*argv, into: nil) = permute!(argv.flatten, into:)
  def parse(*argv, into: nil) = parse!(argv.flatten, into:)
  def terminate(_word = nil) = throw(:terminate)

  # Parses the words of an environment variable.
  def environment(name = File.basename($0, ".*"), **)
    words = ENV[name] || ENV[name.upcase] or return
    require "shellwords"
    parse(Shellwords.split(words), **)
  end

  def getopts(*args, symbolize_names: false)
    argv = Array === args.first ? args.shift : default_argv
    results = {}
    args.shift&.scan(/(.)(:)?/) do |letter, takes_value|
      results[letter] = takes_value ? nil : false
      define("-#{letter}#{" VALUE" if takes_value}")
    end
    args.each do |long|
      name, default = long.split(";").first.split(":", 2)
      results[name] = default ? (default unless default.empty?) : false
      define("--#{name}#{"=VALUE" if default}")
    end
    parse!(argv, into: found = {})
    results.merge(found.transform_keys(&:to_s)).transform_keys { |name| symbolize_names ? name.to_sym : name }
  end

  private

  def add_switch(spec, handler)
    switch = Switch.new(spec, @types, handler)
    switch.letters.each { |letter| top.short[letter] = switch }
    switch.names.each_key { |name| top.long[name] = switch }
    switch
  end

  def help_switch = Switch.new(["--help"], {}, proc { finish_with(help) })
  def version_switch = Switch.new(["--version"], {}, proc { finish_with(ver || abort("version unknown")) })

  def finish_with(text)
    puts text
    exit
  end

  # Returns false for an unknown option that is to be left alone.
  def option(word, argv, into)
    word.start_with?("--") ? long_option(word, argv, into) : short_option(word, argv, into)
    true
  rescue InvalidOption
    @raise_unknown ? raise : false
  end

  def long_option(word, argv, into)
    name, attached = word[2..].split("=", 2)
    switch, is_on = complete(name.tr("_", "-"), word)
    raise NeedlessArgument, word if attached && switch.style == :none

    switch.run(word, attached, argv, is_on, into)
  end

  def short_option(word, argv, into)
    switch = top.short[word[1]] || complete(word[1], word).first
    attached = (word[2..] if word.size > 2)
    return switch.run(word, attached, argv, true, into) unless switch.style == :none

    argv.unshift("-#{attached}") if attached
    switch.run(word, nil, argv, true, into)
  end

  # The switch that `name` is the name of, or the start of, and whether it turns that on.
  def complete(name, word)
    names = top.long.map { |known, switch| [known, switch, switch.names.fetch(known, true)] }
    found = names.select { |known, _| known == name }.first(1)
    start = /\A#{name.split("-").map { |part| Regexp.escape(part) }.join('\w*-')}/i
    found = names.select { |known, _| known.match?(start) }.uniq(&:first) if found.empty? && !@require_exact
    shortest = found.min_by { |known, _| known.size } or raise InvalidOption, word
    found.all? { |known, _| known.start_with?(shortest[0]) } ? shortest.drop(1) : raise(AmbiguousOption, word)
  end

  module Arguable
    def options
      @options ||= OptionParser.new.tap { |parser| parser.default_argv = self }
      block_given? ? yield(@options) : @options
    end

    def order!(**, &) = options.order!(self, **, &)
    def permute!(**) = options.permute!(self, **)
    def parse!(**) = options.parse!(self, **)
    def getopts(*args, **) = options.getopts(self, *args, **)
  end
end

require "optparse/switch"

OptParse = OptionParser
ARGV.extend(OptionParser::Arguable)
