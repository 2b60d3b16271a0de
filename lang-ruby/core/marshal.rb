# Ruby's own binary format, version 4.8.
module Marshal
  MAJOR_VERSION = 4
  MINOR_VERSION = 8

  def self.dump(object, out = nil)
    bytes = Writer.new.document(object)
    out ? out.write(bytes) && out : bytes
  end

  def self.load(source) = Reader.new(Kernel.__try_str(source) || source.read).document
end

class Marshal::Writer
  def document(object)
    @out = "\x04\x08".b
    @symbols = {}
    @objects = {}.compare_by_identity
    write(object)
    @out
  end

  def number(value)
    return @out << (value == 0 ? 0 : (value + (5 * (value <=> 0))) & 255) if value.between?(-123, 122)

    count = [value.bit_length.ceildiv(8), 1].max
    @out << ((value < 0 ? -count : count) & 255) << [value].pack("l<")[0, count]
  end

  def bytes(text) = number(text.bytesize) << text.b
  def list(items) = number(items.size) && items.each { |item| write(item) }
  def pairs(table) = number(table.size) && table.each { |key, value| write(key) && write(value) }

  def symbol(name)
    return (@out << ";") && number(@symbols[name]) if @symbols.key?(name)

    @symbols[name] = @symbols.size
    with_variables(name.to_s.ascii_only? ? {} : { E: true }) { (@out << ":") && bytes(name.to_s) }
  end

  def class_name(mod) = mod.name&.match?(/\A[^#]/) ? mod.name : raise(TypeError, "can't dump anonymous class #{mod}")
  def typed(letter, object) = (@out << letter) && symbol(class_name(object.class).to_sym)
  def variables(object) = object.instance_variables.to_h { |name| [name, object.instance_variable_get(name)] }

  def with_variables(table)
    @out << "I" unless table.empty?
    yield
    table.empty? || pairs(table)
  end

  def encoding_marks(text)
    return {} if text.encoding == Encoding::BINARY

    text.encoding == Encoding::ISO_8859_1 ? { encoding: text.encoding.name.b } : { E: text.encoding == Encoding::UTF_8 }
  end

  def write(object)
    case object
    when nil, true, false then return @out << { nil => "0", true => "T", false => "F" }[object]
    when Symbol then return symbol(object)
    when Integer then return (@out << "i") && number(object) if object.bit_length <= 30
    end
    return (@out << "@") && number(@objects[object]) if @objects.key?(object)
    return custom_bytes(object) if object.respond_to?(:_dump, true) && !object.respond_to?(:marshal_dump, true)

    @objects[object] = @objects.size
    return contents(object) unless object.respond_to?(:marshal_dump, true)

    typed("U", object) && write(object.__send__(:marshal_dump))
  end

  def custom_bytes(object)
    text = object.__send__(:_dump, -1)
    with_variables(encoding_marks(text)) { typed("u", object) && bytes(text) }
    @objects[object] = @objects.size
  end

  def contents(object)
    case object
    when Integer then big_integer(object)
    when Float then (@out << "f") && bytes(object.to_s.delete_suffix(".0").sub("Infinity", "inf").downcase)
    when Module then (@out << (Class === object ? "c" : "m")) && bytes(class_name(object))
    when String then container(object, String, encoding_marks(object), '"') { bytes(object) }
    when Regexp then container(object, Regexp, encoding_marks(object), "/") { bytes(object.source) << object.options }
    when Array then container(object, Array, {}, "[") { list(object) }
    when Hash then hash_contents(object)
    when Struct, Data then typed("S", object) && pairs(object.__members.zip(object.__values))
    when Range then typed("o", object) && pairs(excl: object.exclude_end?, begin: object.begin, end: object.end)
    when Set then typed("o", object) && pairs("@hash": object.__table, **variables(object))
    when Rational then typed("U", object) && write([object.numerator, object.denominator])
    when Complex then typed("U", object) && write(object.rect)
    when Exception then typed("o", object) && pairs(mesg: object.message, bt: object.backtrace, **variables(object))
    else plain(object)
    end
  end

  def plain(object)
    raise TypeError, "singleton can't be dumped" unless object.singleton_methods(false).empty?
    raise TypeError, "no _dump_data is defined for class #{object.class}" unless object.__plain?

    typed("o", object) && pairs(variables(object))
  end

  def big_integer(value)
    words = value.abs.digits(1 << 16)
    @out << (value < 0 ? "l-" : "l+")
    number(words.size) << words.pack("v*")
  end

  def container(object, base, marks, letter)
    with_variables(marks.merge(variables(object))) do
      typed("C", object) unless object.instance_of?(base)
      @out << letter
      yield
    end
  end

  def hash_contents(table)
    raise TypeError, "can't dump hash with default proc" if table.default_proc
    raise TypeError, "dlr can't dump a hash that compares by identity" if table.compare_by_identity?

    container(table, Hash, {}, table.default.nil? ? "{" : "}") do
      pairs(table)
      write(table.default) unless table.default.nil?
    end
  end
end

class Marshal::Reader
  def initialize(text)
    @text = text.b
    @position = 0
    @symbols = []
    @objects = []
  end

  def document = take(2) == "\x04\x08" ? read : raise(TypeError, "incompatible marshal file format (can't be read)")

  def take(count)
    raise ArgumentError, "marshal data too short" unless count.between?(0, @text.size - @position)

    @text[(@position += count) - count, count]
  end

  def number
    head = take(1).unpack1("c")
    return head - (5 * (head <=> 0)) if head == 0 || head.abs > 4

    take(head.abs).ljust(8, head < 0 ? "\xff".b : "\0").unpack1("q<")
  end

  def bytes = take(number)
  def each_pair = number.times { yield read, read }
  def keep(object) = (@objects << object).last
  def named_class = Object.const_get(read)

  # Reads an object that has its number before its parts, and is made after them.
  def later
    index = @objects.size
    @objects << nil
    @objects[index] = yield
  end

  def read(subclass = nil)
    case (letter = take(1))
    when "0", "T", "F" then { "T" => true, "F" => false }[letter]
    when "i" then number
    when ":" then (@symbols << bytes.force_encoding("UTF-8").to_sym).last
    when ";" then @symbols.fetch(number) { raise ArgumentError, "bad symbol" }
    when "@" then @objects.fetch(number) { raise ArgumentError, "dump format error (unlinked)" }
    when "I" then @text[@position] == "u" ? take(1) && custom_bytes(true) : with_variables(read)
    when "C" then read(named_class)
    when "c", "m" then keep(Object.const_get(bytes))
    when "l" then keep("#{take(1)}1".to_i * take(number * 2).bytes.reverse.inject(0) { |high, low| (high << 8) | low })
    when "f" then keep(float(bytes))
    when '"' then keep((subclass || String).allocate.replace(bytes))
    when "/" then keep((subclass || Regexp).new(bytes.force_encoding("UTF-8"), take(1).ord))
    when "[" then keep((subclass || Array).allocate).tap { |items| number.times { items.__push(read) } }
    when "{", "}" then table(keep((subclass || Hash).allocate), letter == "}")
    when "u" then custom_bytes(false)
    when "U" then custom_object(named_class)
    when "S" then record(keep(named_class.allocate))
    when "o" then object(keep(named_class.allocate))
    else raise ArgumentError, "dump format error(#{format("%#x", letter.ord)})"
    end
  end

  def float(text) = { "nan" => Float::NAN, "inf" => Float::INFINITY, "-inf" => -Float::INFINITY }[text] || Float(text)

  def table(result, has_default)
    each_pair { |key, value| result.__store(key, value) }
    result.default = read if has_default
    result
  end

  def with_variables(object)
    each_pair do |name, value|
      if name.start_with?("@") then object.instance_variable_set(name, value)
      elsif String === object then object.force_encoding({ true => "UTF-8", false => "US-ASCII" }.fetch(value, value))
      end
    end
    object
  end

  def custom_bytes(has_variables)
    maker = named_class
    keep(maker.__send__(:_load, has_variables ? with_variables(bytes) : bytes))
  end

  def custom_object(maker)
    return later { Rational(*read) } if maker == Rational
    return later { Complex(*read) } if maker == Complex

    keep(maker.allocate).tap { |made| made.__send__(:marshal_load, read) }
  end

  def record(made)
    fields = table({}, false)
    raise TypeError, "struct #{made.class} not compatible" unless fields.keys == made.__members

    made.__slots.zip(fields.values) { |slot, value| made.instance_variable_set(slot, value) }
    Data === made ? made.freeze : made
  end

  def object(made)
    fields = table({}, false)
    fields.each { |name, value| made.instance_variable_set(name, value) if name.start_with?("@") }
    case made
    when Range then made.__send__(:initialize, *fields.values_at(:begin, :end, :excl))
    when Exception then made.__with_message(fields[:mesg]).set_backtrace(fields[:bt])
    when Set then made.__send__(:initialize, made.remove_instance_variable(:@hash).keys)
    end
    made
  end
end
