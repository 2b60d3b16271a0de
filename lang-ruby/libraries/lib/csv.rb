require "stringio"
require "strscan"

class CSV
  include Enumerable

  VERSION = "3.3.5".freeze

  class MalformedCSVError < RuntimeError
    attr_reader :line_number
    alias lineno line_number

    def initialize(message, line_number)
      @line_number = line_number
      super("#{message} in line #{line_number}.")
    end
  end

  FieldInfo = Struct.new(:index, :line, :header, :quoted?)

  dated = lambda do |field, kind, form|
    require "date"
    field.match?(form) ? Object.const_get(kind).parse(field) : field
  rescue ArgumentError
    field
  end

  Converters = {
    integer: ->(field) { Integer(field, exception: false) || field },
    float: ->(field) { Float(field, exception: false) || field },
    numeric: %i[integer float],
    date: ->(field) { dated.call(field, :Date, /\A(?:(?:\w+,?\s+)?\w+\s+\d\d?,?\s+\d{2,4}|\d{4}-\d\d-\d\d)\z/) },
    date_time: lambda { |field|
      dated.call(field, :DateTime, /\A(?:\w.*\d\d?:\d\d:\d\d,?\s+\d{2,4}|\d{4}-\d\d-\d\d(?:[T\s]\d\d:\d\d\S*)?)\z/)
    },
    all: %i[date_time numeric]
  }.dup

  HeaderConverters = {
    downcase: ->(header) { header.downcase },
    symbol: ->(header) { header.downcase.gsub(/[^\s\w]+/, "").strip.gsub(/\s+/, "_").to_sym },
    symbol_raw: ->(header) { header.to_sym }
  }.dup

  DEFAULT_OPTIONS = {
    col_sep: ",", row_sep: :auto, quote_char: '"', converters: nil, headers: false, return_headers: false,
    header_converters: nil, skip_blanks: false, skip_lines: nil, liberal_parsing: false,
    nil_value: nil, empty_value: "", strip: false, force_quotes: false, quote_empty: true,
    write_headers: nil, write_converters: nil, write_nil_value: nil,
    write_empty_value: "", field_size_limit: nil, max_field_size: nil, encoding: nil
  }.freeze

  class << self
    def parse(data, **options, &block) = block ? new(data, **options).each(&block) : new(data, **options).read
    def parse_line(line, **) = new(line, **).shift
    def read(path, **) = self.open(path, **, &:read)
    alias readlines read
    def table(path, **options) = read(path, headers: true, converters: :numeric, header_converters: :symbol, **options)
    def generate(text = +"", **) = new(StringIO.new(text, "a"), **).then { |csv| (yield csv).then { text } }
    def generate_line(row, **) = generate(**) { |csv| csv << row }
    def generate_lines(rows, **) = generate(**) { |csv| rows.each { |row| csv << row } }

    def foreach(path, mode = "r", **options, &block)
      block ? self.open(path, mode, **options) { |csv| csv.each(&block) } : to_enum(:foreach, path, mode, **options)
    end

    def open(path, mode = "r", encoding: nil, **)
      encoding ||= "bom|utf-8" if mode == "r" && Encoding.default_external == Encoding::UTF_8
      csv = new(File.open(path, mode, encoding:), **)
      block_given? ? yield(csv) : csv
    ensure
      csv&.close if block_given?
    end
  end

  def initialize(data, **options)
    raise ArgumentError, "Cannot parse nil as CSV" if data.nil?

    unknown = options.keys.reject { |name| DEFAULT_OPTIONS.key?(name) }
    unless unknown.empty?
      raise ArgumentError, "unknown keyword#{"s" if unknown.size > 1}: #{unknown.map(&:inspect).join(", ")}"
    end

    @io = String === data ? StringIO.new(data) : data
    @options = DEFAULT_OPTIONS.merge(options)
    @converters = resolve(@options[:converters], Converters)
    @header_converters = resolve(@options[:header_converters], HeaderConverters)
    @write_converters = resolve(@options[:write_converters], {})
    start
    self << @headers if @options[:write_headers] && @headers
  end

  attr_reader :lineno, :converters, :header_converters

  def col_sep = @options[:col_sep]
  def quote_char = @options[:quote_char]
  def row_sep = @options[:row_sep] == :auto ? @parser&.row_separator || "\n" : @options[:row_sep]
  def headers = @headers || (true if @options[:headers])
  def header_row? = @options[:headers] && !@headers ? true : false
  def line = @parser&.line
  def convert(name = nil, &block) = @converters.concat(resolve(name || block, Converters))
  def header_convert(name = nil, &block) = @header_converters.concat(resolve(name || block, HeaderConverters))
  def eof? = parser.finished?
  def rewind = @io.rewind.tap { start }
  def to_io = @io

  def inspect
    "#<#{self.class} io_type:#{@io.class} lineno:#{@lineno} col_sep:#{col_sep.inspect} row_sep:#{row_sep.inspect}>"
  end
  %i[string close closed? flush path].each { |name| define_method(name) { @io.public_send(name) } }

  def shift
    return header_row.tap { @owes_headers = false } if @owes_headers

    fields = parser.next_row(@lineno + 1) or return
    @lineno += 1
    return converted(fields, @converters) unless @options[:headers]
    return Row.new(@headers, converted(fields, @converters)) if @headers

    @raw_headers = fields
    @headers = converted(fields, @header_converters)
    @options[:return_headers] ? header_row : shift
  end
  alias gets shift
  alias readline shift

  def each
    return to_enum(:each) unless block_given?

    while (row = shift)
      yield row
    end
  end

  def read = to_a.then { |rows| @options[:headers] ? Table.new(rows, headers: @headers || []) : rows }
  alias readlines read

  def <<(row)
    @headers ||= (Hash === row ? row.keys : row.to_a) if @options[:headers] && !(Row === row)
    fields = Row === row ? row.fields : (Hash === row ? row.values_at(*@headers) : row)
    @lineno += 1
    index = -1
    @io << (fields.map { |field| written(field, index += 1) }.join(col_sep) << row_sep)
    self
  end
  alias add_row <<
  alias puts <<

  private

  def start
    @lineno = 0
    @parser = nil
    given = @options[:headers]
    @raw_headers = String === given ? CSV.parse_line(given, col_sep:, quote_char:) : (given if Array === given)
    @headers = @raw_headers && converted(@raw_headers, @header_converters)
    @owes_headers = @headers && @options[:return_headers]
  end

  def parser = @parser ||= Parser.new(@io.read, @options)
  def header_row = Row.new(@headers, @raw_headers, true)
  def resolve(names, table) = [*names].flat_map { |name| Symbol === name ? resolve(table.fetch(name), table) : name }

  def converted(fields, converters)
    return fields if converters.empty?

    fields.each_with_index.map do |field, index|
      converters.inject(field) { |value, step| String === value ? call(step, value, index) : value }
    end
  end

  def call(converter, field, index)
    if converter.arity == 2
      converter.call(field, FieldInfo.new(index, @lineno, @headers&.[](index)))
    else
      converter.call(field)
    end
  end

  def written(field, index)
    field = field.nil? ? @options[:write_nil_value] : (field == "" ? @options[:write_empty_value] : field)
    @write_converters.each { |step| field = call(step, field, index) }
    text = String === field ? field : String(field)
    is_quoted = forced?(index) || (text.empty? ? !field.nil? && @options[:quote_empty] : needs_quotes?(text))
    is_quoted && quote_char ? "#{quote_char}#{doubled(text)}#{quote_char}" : text
  end

  def doubled(text) = text.include?(quote_char) ? text.gsub(quote_char) { quote_char * 2 } : text

  def forced?(index)
    forced = @options[:force_quotes]
    Array === forced ? forced.include?(index) || forced.map(&:to_s).include?(@headers&.[](index).to_s) : forced
  end

  def needs_quotes?(text)
    text.include?(col_sep) || text.include?("\n") || text.include?("\r") || (quote_char && text.include?(quote_char))
  end
end

require "csv/parser"
require "csv/table"

class Array
  def to_csv(**) = CSV.generate_line(self, **)
end

class String
  def parse_csv(**) = CSV.parse_line(self, **)
end

def CSV(io = $stdout, **) = CSV.new(io, **).then { |csv| block_given? ? yield(csv) : csv }
