class CSV
  # Splits a text into rows of fields.
  class Parser
    attr_reader :row_separator

    def initialize(text, options)
      unless text.valid_encoding?
        line_number = text.lines.index { |line| !line.valid_encoding? } + 1
        raise MalformedCSVError.new("Invalid byte sequence in #{text.encoding}", line_number)
      end

      @options = options
      @quote = options[:quote_char]
      @row_separator = options[:row_sep] == :auto ? text[/\r\n?|\n/] || "\n" : options[:row_sep].to_s
      @scanner = StringScanner.new(text)
      make_patterns(*[options[:col_sep], @row_separator, @quote.to_s].map { |part| Regexp.escape(part) })
    end

    def finished? = @scanner.eos?
    def line = @scanner.string.byteslice(@start.to_i...@scanner.pos)

    def next_row(number)
      @number = number
      nil while !finished? && skip_line
      return if finished?

      @start = @scanner.pos
      return [] if @scanner.skip(@row_end)
      return plain_row if @is_plain && @scanner.match?(/[^"\r\n]+(?:\n|\z)/)

      fields = [field]
      fields << field while @scanner.skip(@column_end)
      @scanner.skip(@row_end) ? fields : complain(stray_problem)
    end

    private

    # A line with no quotes is only split.
    def plain_row
      line = @scanner.scan(/[^\n]+/)
      @scanner.skip("\n")
      line.split(@options[:col_sep], -1).map! { |text| text.empty? ? @options[:nil_value] : text }
    end

    def make_patterns(column, row, quote)
      @is_plain = @quote == '"' && @row_separator == "\n" && @options[:col_sep] != " " &&
                  @options.values_at(:strip, :max_field_size, :field_size_limit).none?
      @column_end = /#{column}/
      @row_end = /#{row}|\z/
      @line = /.*?(?:#{row}|\z)/m
      forbidden = "\r\n#{quote unless @options[:liberal_parsing]}"
      is_simple = @options[:col_sep].size == 1 && @row_separator.start_with?("\r", "\n")
      @plain = is_simple ? /[^#{forbidden}#{column}]+/ : /(?:(?!#{column}|#{row})[^#{forbidden}])+/
      @quoted = /#{quote}(?:[^#{quote}]+|#{quote}#{quote})*+#{quote}/ if @quote
      blanks = @options[:strip] == true ? " \t\f\v".delete(@options[:col_sep]) : @options[:strip]
      @padding = /[#{Regexp.escape(blanks)}]+/ if blanks
    end

    def complain(problem) = raise(MalformedCSVError.new(problem, @number))

    def skip_line
      return true if @options[:skip_blanks] && @scanner.skip(@row_end)

      unwanted = @options[:skip_lines] or return false
      line = @scanner.check(@line).delete_suffix(@row_separator)
      (String === unwanted ? line.start_with?(unwanted) : unwanted.match(line)) && @scanner.skip(@line)
    end

    def field
      @scanner.skip(@padding) if @padding
      @was_quoted = @quote && @scanner.match?(@quote)
      text = @was_quoted ? quoted_field : plain_field
      limit = @options[:max_field_size] || (@options[:field_size_limit] && (@options[:field_size_limit] - 1))
      complain("Field size exceeded") if limit && text && text.size > limit
      text.nil? ? @options[:nil_value] : (text.empty? ? @options[:empty_value].dup : text)
    end

    def plain_field
      text = @scanner.scan(@plain)
      @padding ? text&.sub(/#{@padding}\z/, "") : text
    end

    def quoted_field
      raw = @scanner.scan(@quoted) or complain("Unclosed quoted field")
      @scanner.skip(@padding) if @padding
      rest = @scanner.scan(@plain) if @options[:liberal_parsing]
      rest ? raw + rest : raw[1...-1].gsub(@quote * 2) { @quote }
    end

    def stray_problem
      newline = @scanner.check(/\r\n?|\n/)
      return "Any value after quoted field isn't allowed" if @was_quoted && !newline
      return "Illegal quoting" unless newline

      if @was_quoted
        "New line must be <#{@row_separator.inspect}> not <#{newline.inspect}>"
      else
        "Unquoted fields do not allow new line <#{newline.inspect}>"
      end
    end
  end
  private_constant :Parser
end
