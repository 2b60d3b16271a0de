module Psych
  # Writes nodes in block style.
  class Emitter
    UNPRINTABLE = /[^\n\x20-\x7e\u00a0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/
    NOT_PLAIN = /\A(?:[\s#,\[\]{}&*!|>'"%@`]|[-?:](?:\s|\z)|---|\.\.\.)|:(?:\s|\z)|\s#|\s\z|\n/
    ESCAPES = {
      "\0" => "0", "\a" => "a", "\b" => "b", "\t" => "t", "\n" => "n",
      "\v" => "v", "\f" => "f", "\r" => "r", "\e" => "e",
      '"' => '"', "\\" => "\\", "\u0085" => "N", "\u2028" => "L", "\u2029" => "P"
    }.freeze

    def initialize(options)
      @step = options[:indentation] || 2
      @width = options.fetch(:line_width, 80).then { |width| width < 0 ? Float::INFINITY : width }
      @text = +"---"
    end

    def document(root)
      node(root, 0, :root)
      @text << "\n" unless @text.end_with?("\n")
      @is_open_ended ? @text << "...\n" : @text
    end

    private

    def column = @text.size - (@text.rindex("\n") || -1) - 1
    def word(text) = @text << (@text.end_with?(" ", "\n") || text.empty? ? "" : " ") << text
    def new_line(indent) = @text << (@text.end_with?("\n") ? "" : "\n") << (" " * indent)

    # `place` is `:root`, `:key`, `:value`, or `:item` for what follows a dash.
    def node(node, indent, place)
      return word("*#{node.content.anchor}#{" " if place == :key}") if node.kind == :alias

      labels = [*("&#{node.anchor}" if node.anchor), *node.tag].each { |label| word(label) }
      return scalar(node, place == :root ? @step : indent, place == :key) if node.kind == :scalar
      return word(node.kind == :mapping ? "{}" : "[]") if node.content.empty?

      starts_here = place == :item && labels.empty?
      if node.kind == :mapping
        mapping(node, indent, starts_here)
      else
        sequence(node, place == :value ? indent - @step : indent, starts_here)
      end
    end

    def start_entry(indent, starts_here) = starts_here ? @text << (" " * (indent - column)) : new_line(indent)

    def sequence(list, indent, starts_here)
      list.content.each_with_index do |item, index|
        start_entry(indent, starts_here && index == 0) << "-"
        node(item, indent + @step, :item)
      end
    end

    def mapping(table, indent, starts_here)
      table.content.each_slice(2).with_index do |(key, value), index|
        start_entry(indent, starts_here && index == 0)
        is_simple = simple?(key)
        @text << "?" unless is_simple
        node(key, indent + @step, is_simple ? :key : :item)
        (is_simple ? @text : new_line(indent)) << ":"
        node(value, indent + @step, is_simple ? :value : :item)
      end
    end

    def simple?(key)
      return true if key.kind == :alias

      key.kind == :scalar ? key.content.size <= 128 && !key.content.include?("\n") : key.content.empty?
    end

    def scalar(node, indent, is_key)
      text = node.content
      @is_open_ended = false
      case style(node, is_key)
      when :plain then folded(text, indent, is_key)
      when :single
        folded("'#{text.gsub("'", "''").gsub(/\n+/) { |breaks| "#{breaks}\n#{" " * indent}" }}'", indent, is_key)
      when :literal then literal(text, indent)
      else folded("\"#{escaped(text)}\"", indent, is_key)
      end
    end

    # The style that was asked for, or the next that can hold the text.
    def style(node, is_key)
      text = node.content
      return :double if text.match?(UNPRINTABLE) || text.match?(/ \n/) || node.style == :double
      return is_key || text.end_with?(" ") ? :double : :literal if node.style == :literal
      return :plain if node.style == :plain && !text.match?(NOT_PLAIN) && !(is_key && text.empty?)

      text.match?(/\n /) ? :double : :single
    end

    def escaped(text)
      text.gsub(/["\\\n]|#{UNPRINTABLE}/o) do |character|
        "\\#{ESCAPES[character] || format(character.ord < 256 ? "x%02X" : "u%04X", character.ord)}"
      end
    end

    # Breaks at a single space once the line is too long.
    def folded(text, indent, is_key)
      return word(text) if is_key || column + text.size < @width

      first, *rest = text.split(/(?<=\S) (?=\S)(?!["']\z)/, -1)
      word(first)
      rest.each { |part| (column > @width ? new_line(indent) : @text << " ") << part }
    end

    def literal(text, indent)
      @is_open_ended = text.end_with?("\n\n") || text == "\n"
      word("|#{@step if text.match?(/\A[ \n]/)}#{@is_open_ended ? "+" : ("-" unless text.end_with?("\n"))}\n")
      text.each_line { |line| @text << (line == "\n" ? line : (" " * indent) + line) }
    end
  end
  private_constant :Emitter
end
