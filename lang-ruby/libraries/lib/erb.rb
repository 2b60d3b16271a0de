require "erb/util"

class ERB
  VERSION = "6.0.1".freeze

  # Turns a template into Ruby source that has the same line numbers, after a first line of its own.
  class Compiler
    TOKEN = /<%%|<%(?<kind>[=#-]?)(?<code>(?:%%>|.)*?)(?<dash>-?)%>/m

    def initialize(trim_mode, output)
      is_valid = String === trim_mode ? trim_mode.match?(/\A(?:%|-|>|<>){1,2}\z/) : (0..2).cover?(trim_mode || 0)
      unless is_valid
        choices = "nil, 0, 1, 2, or String composed of '%' and/or '-', '>', '<>'"
        warn "Invalid ERB trim mode: #{trim_mode.inspect} (trim_mode: #{choices})", uplevel: 3
      end
      @mode = Integer === trim_mode ? { 1 => ">", 2 => "<>" }.fetch(trim_mode, "") : trim_mode.to_s
      @output = output
    end

    def compile(template)
      @source = +"#{@output} = +''"
      @text = +""
      @lines_owed = 0
      template = expand_percent_lines(template) if @mode.include?("%")
      position = 0
      while (found = TOKEN.match(template, position))
        @text << template[position...found.begin(0)]
        position = found[:code] ? tag(found) : found.end(0).tap { @text << "<%" }
      end
      @text << template[position..]
      statement(@output)
    end

    private

    # A line that starts with `%` becomes a tag that takes its own newline with it.
    def expand_percent_lines(template)
      template.gsub(/<%[^%].*?%>|^%%|^%([^\n]*\n?)/m) do |found|
        $1 ? "<%#{$1.chomp.gsub("%>", "%%>")}\0%>" : found.sub(/\A%%/, "%")
      end
    end

    # Compiles a tag, and returns the position of the text after it.
    def tag(found)
      kind, code, dash = found.values_at(:kind, :code, :dash)
      code = code.gsub("%%>", "%>")
      if @mode.include?("-") then @text.sub!(/^[ \t]*\z/, "") if kind == "-" && line_before(found).match?(/\A[ \t]*\z/)
      else code = "#{"-" if kind == "-"}#{code}#{dash}"
      end
      is_line = code.delete_suffix!("\0")
      code(kind, code)
      newline = trimmed_newline(found, dash) unless is_line
      @lines_owed += 1 if newline || is_line
      found.end(0) + newline.to_s.size
    end

    def code(kind, code)
      case kind
      when "=" then statement("#{@output}.<<((#{code}).to_s)")
      when "#" then @lines_owed += code.count("\n")
      else statement(code).tap { @ends_in_comment = code.match?(/#[^\n]*\z/) }
      end
    end

    def trimmed_newline(found, dash)
      is_trimmed = if @mode.include?("<>") then (line_before(found) + found[0]).start_with?("<%")
                   else @mode.include?(">") || (@mode.include?("-") && dash == "-")
                   end
      found.string.byteslice(found.byteend(0), 2).b[/\A\r?\n/] if is_trimmed
    end

    def line_before(found)
      finish = found.bytebegin(0)
      found.string.byteslice(((found.string.byterindex("\n", finish) || -1) + 1)...finish)
    end

    def statement(code)
      unless @text.empty?
        append("#{@output}.<< #{@text.b.dump}.freeze")
        @lines_owed += @text.count("\n")
        @text = +""
      end
      append(code)
    end

    def append(code)
      @lines_owed = [@lines_owed, 1].max if @ends_in_comment
      @source << (@lines_owed > 0 ? "\n" * @lines_owed : "; ") << code
      @lines_owed = 0
      @ends_in_comment = false
      @source
    end
  end

  attr_reader :src, :encoding
  attr_accessor :filename, :lineno

  def self.version = VERSION

  def initialize(template, trim_mode: nil, eoutvar: "_erbout")
    named = template[/\A<%#.*?coding\s*[=:]\s*([\w-]+)/, 1]
    @encoding = named ? Encoding.find(named) : template.encoding
    @src = "#coding:#{@encoding}\n#{Compiler.new(trim_mode, eoutvar).compile(template)}".force_encoding(@encoding)
    @lineno = 0
  end

  def location=((filename, lineno))
    @filename = filename
    @lineno = lineno if lineno
  end

  def result(place = TOPLEVEL_BINDING.dup) = eval(@src, place, @filename || "(erb)", @lineno)
  def run(...) = print(result(...))

  def result_with_hash(variables)
    place = TOPLEVEL_BINDING.dup
    variables.each { |name, value| place.local_variable_set(name, value) }
    result(place)
  end

  def def_method(owner, signature, filename = "(ERB)")
    owner.module_eval("#{@src.sub("\n", "\ndef #{signature}; ")}\nend", filename, 0)
  end

  def def_module(signature = "erb") = Module.new.tap { |made| def_method(made, signature, @filename || "(ERB)") }

  def def_class(superclass = Object, signature = "result")
    Class.new(superclass).tap { |made| def_method(made, signature, @filename || "(ERB)") }
  end

  module DefMethod
    def def_erb_method(signature, template)
      if String === template
        ERB.new(File.read(template)).def_method(self, signature, template)
      else
        template.def_method(self, signature, template.filename || "(ERB)")
      end
    end
    module_function :def_erb_method
  end
end
