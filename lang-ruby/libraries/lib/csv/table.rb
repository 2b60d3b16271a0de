class CSV
  # Pairs of a header and a field.
  class Row
    include Enumerable

    def initialize(headers, fields, is_header_row = false)
      @pairs = Array.new([headers.size, fields.size].max) { |index| [headers[index], fields[index]] }
      @is_header_row = is_header_row
    end

    def initialize_copy(original)
      @pairs = original.to_a.map(&:dup)
    end

    def header_row? = @is_header_row
    def field_row? = !@is_header_row
    def headers = @pairs.map(&:first)
    def size = @pairs.size
    alias length size
    def empty? = @pairs.empty?

    def index(header, least = 0)
      least += 1 while least < size && @pairs[least][0] != header
      least if least < size
    end

    def field?(value) = fields.include?(value)
    def has_key?(header) = headers.include?(header)
    %i[include? key? member? header?].each { |name| alias_method name, :has_key? }

    def field(key, least = 0)
      return fields[key] if Range === key

      position = Integer === key ? key : index(key, least)
      position && @pairs[position]&.last
    end
    alias [] field

    def fetch(header, *default)
      return field(header) if header?(header)

      block_given? ? yield(header) : default.fetch(0) { raise KeyError, "key not found: #{header}" }
    end

    def []=(key, *least, value)
      position = Integer === key ? key : index(key, *least) || size
      @pairs << [Integer === key ? nil : key, nil] while size <= position
      @pairs[position][1] = value
    end

    def <<(item)
      @pairs.concat(Hash === item ? item.to_a : [Array === item && item.size == 2 ? item.dup : [nil, item]])
      self
    end

    def push(*items) = items.inject(self, :<<)

    def delete(key, least = 0)
      position = Integer === key ? key : index(key, least)
      (position && @pairs.delete_at(position)) || []
    end

    def delete_if(&) = tap { @pairs.delete_if(&) }

    def fields(*keys)
      keys.empty? ? @pairs.map(&:last) : keys.flat_map { |key| Range === key ? field(key) : [field(*key)] }
    end
    alias values_at fields
    def deconstruct = fields
    def to_ary = to_a
    def dig(key, *rest) = Array.__dig(field(key), rest)
    def each(&block) = block ? @pairs.each(&block) && self : @pairs.each
    alias each_pair each
    def ==(other) = @pairs == (Row === other ? other.to_a : other)
    def to_h(&) = @pairs.uniq(&:first).to_h.to_h(&)
    alias to_hash to_h
    def deconstruct_keys(keys) = keys ? to_h.slice(*keys) : to_h
    def to_csv(**) = fields.to_csv(**)
    alias to_s to_csv

    def inspect
      shown = @pairs.map { |header, value| " #{Symbol === header ? header : header.inspect}:#{value.inspect}" }
      "#<#{self.class}#{shown.join}>"
    end
  end

  # Rows that can be read by their numbers, or as columns by their headers.
  class Table
    include Enumerable

    attr_reader :mode

    def initialize(rows, headers: nil)
      @rows = rows
      @headers = headers || rows.first&.headers || []
      @mode = :col_or_row
    end

    %i[col row col_or_row].each do |mode|
      define_method(:"by_#{mode}!") { tap { @mode = mode } }
      define_method(:"by_#{mode}") { Table.new(@rows.dup, headers: @headers).public_send(:"by_#{mode}!") }
    end

    def headers = @rows.empty? ? @headers.dup : @rows.first.headers
    def size = @rows.size
    alias length size
    def empty? = @rows.empty?
    def [](key) = row?(key) ? @rows[key] : @rows.map { |row| row[key] }

    def values_at(*keys)
      keys.all? { |key| row?(key) } ? @rows.values_at(*keys) : @rows.map { |row| row.values_at(*keys) }
    end

    def dig(key, *rest) = Array.__dig(self[key], rest)
    def <<(row) = tap { @rows << (Array === row ? Row.new(headers, row) : row) }
    def push(*rows) = rows.inject(self, :<<)
    def ==(other) = @rows == (Table === other ? other.by_row.entries : other)
    def to_a = [headers, *@rows.select(&:field_row?).map(&:fields)]

    def []=(key, value)
      return @rows[key] = Array === value ? Row.new(headers, value) : value if row?(key)

      @headers |= [key] unless Integer === key
      @rows.each_with_index { |row, index| row[key] = row.header_row? ? key : (Array === value ? value[index] : value) }
    end

    def delete(*keys)
      removed = keys.map { |key| row?(key) ? @rows.delete_at(key) : @rows.map { |row| row.delete(key).last } }
      keys.size == 1 ? removed[0] : removed
    end

    def delete_if(&)
      @mode == :col ? headers.each { |header| delete(header) if yield [header, self[header]] } : @rows.delete_if(&)
      self
    end

    def each(&block)
      return to_enum(:each) unless block

      @mode == :col ? headers.each_with_index { |header, index| yield [header, self[index]] } : @rows.each(&block)
      self
    end

    def to_csv(write_headers: true, limit: nil, **options)
      header, *rows = to_a
      [*([header] if write_headers), *(limit ? rows.first(limit) : rows)].map { |row| row.to_csv(**options) }.join
    end
    alias to_s to_csv

    def inspect = "#<#{self.class} mode:#{@mode} row_count:#{to_a.size}>\n#{to_csv(limit: 5)}"

    private

    def row?(key) = @mode == :row || (@mode == :col_or_row && (Integer === key || Range === key))
  end
end
