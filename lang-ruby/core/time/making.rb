# The ways to make a Time.
class Time
  MONTHS_ = %w[jan feb mar apr may jun jul aug sep oct nov dec].freeze
  UNITS_ = { millisecond: 1_000_000, usec: 1000, microsecond: 1000, nsec: 1, nanosecond: 1 }.freeze
  TEXT_ = /\A(-?\d+)(?:-(\d+)(?:-(\d+)(?:[ T](\d+)(?::(\d+)(?::(\d+)(?:\.(\d*))?)?)?)?)?)?(?:\s*(\S+))?\z/

  def self.now(**options)
    options.empty? && equal?(Time) ? allocate.__at(Process.__nanoseconds(0), nil) : new(**options)
  end

  def self.at(time, fraction = (is_whole = true; 0), unit = :microsecond, **options)
    zone = __zone_option(options)
    return allocate.__at(time.__nanoseconds, zone || time.__place) if Time === time && is_whole

    scale = UNITS_[unit] or raise ArgumentError, "unexpected unit: #{unit}"
    allocate.__at((__exact(time) * 1_000_000_000) + (__exact(fraction) * scale), zone)
  end

  def self.utc(*fields) = allocate.__reading(*__fields(fields), UTC_)
  singleton_class.alias_method :gm, :utc
  def self.local(*fields) = allocate.__reading(*__fields(fields), fields.size == 10 && !fields[8] ? :std : nil)
  singleton_class.alias_method :mktime, :local

  def self.__zone_option(options)
    return options[:in] if options.size == (options.key?(:in) ? 1 : 0)

    unknown = options.keys - [:in]
    raise ArgumentError, "unknown keyword: #{unknown[0].inspect}"
  end

  # An Integer or a Rational.
  def self.__exact(number)
    return number if Integer === number

    is_numeric = !number.nil? && !(String === number) && number.respond_to?(:to_r) && number.respond_to?(:to_int)
    exact = number.to_r if is_numeric
    exact ||= Kernel.__try_convert(number, Integer, :to_int)
    raise TypeError, "can't convert #{Kernel.__describe(number)} into an exact number" unless exact

    exact.denominator == 1 ? exact.numerator : exact
  end

  def self.__fields(fields)
    clock = __plain_clock(fields)
    return [clock, 0] if clock
    return __checked(*fields.first(6).reverse) if fields.size == 10
    unless fields.size.between?(1, 8)
      raise ArgumentError, "wrong number of arguments (given #{fields.size}, expected 1..8)"
    end

    clock, nanoseconds = __checked(*fields.first(6))
    return [clock, nanoseconds] unless fields.size == 7 && fields[6]

    microseconds = String === fields[6] ? Integer(fields[6], 10) : __exact(fields[6])
    raise ArgumentError, "subsecx out of range" unless microseconds >= 0 && microseconds < 1_000_000

    [clock, microseconds * 1000]
  end

  # Six whole numbers, and the nanoseconds.
  def self.__checked(year, month = nil, day = nil, hour = nil, minute = nil, second = nil)
    clock = __plain_clock([year, month, day, hour, minute, second])
    return [clock, 0] if clock

    name = Kernel.__try_str(month)
    month = name && (MONTHS_.index(name.downcase)&.succ || name) || month
    second, fraction = (String === second ? Integer(second, 10) : __exact(second || 0)).divmod(1)
    clock = [__whole(year), __field(month || 1, "mon", 1..12, 15), __field(day || 1, "mday", 1..31, 31)]
    clock << __field(hour || 0, "argument", 0..24, 31)
    clock << __field(minute || 0, "min", clock[3] == 24 ? 0..0 : 0..59, 63)
    clock << __field(second, "sec", clock[3] == 24 ? 0..0 : 0..60, 63)
    [clock, fraction * 1_000_000_000]
  end

  def self.__whole(number) = String === number ? Integer(number, 10) : Kernel.__to_int(number)

  # CRuby names the field only if the number would fit in its bits, of which `most` is the largest.
  def self.__field(number, name, range, most)
    number = __whole(number)
    range.cover?(number) ? number : raise(ArgumentError, "#{number.between?(0, most) ? name : "argument"} out of range")
  end

  def initialize(*fields, precision: 9, **options)
    zone = Time.__zone_option(options)
    return __at(Process.__nanoseconds(0), zone) if fields.empty?
    return __parse(fields[0], zone, precision && Kernel.__to_int(precision)) if fields.size == 1 && String === fields[0]
    raise ArgumentError, "wrong number of arguments (given #{fields.size}, expected 0..7)" if fields.size > 7
    raise ArgumentError, "timezone argument given as positional and keyword arguments" if zone && fields[6]

    __reading(*Time.__checked(*fields.first(6)), zone || fields[6])
  end

  def __parse(text, zone, precision)
    raise ArgumentError, "time string should have ASCII compatible encoding" unless text.encoding.ascii_compatible?

    found = TEXT_.match(text) or raise ArgumentError, "can't parse: #{text.inspect}"
    *fields, fraction, named = found.captures
    __check_spelling(text, fields, fraction, named)
    fraction = fraction.to_s[0, precision && precision >= 0 ? precision : fraction.to_s.size]
    clock, = Time.__checked(*fields)
    __reading(clock, Rational(fraction.to_i * 1_000_000_000, 10**fraction.size), named || zone)
  end

  def __check_spelling(text, fields, fraction, named)
    year, month, _, hour, minute, second = fields
    raise ArgumentError, "can't parse: #{text.inspect}" if year.delete("-").size < 4 || (named && !month)

    %w[mon mday hour min sec].zip(fields.drop(1), ["-", "-", " ", ":", ":"]) do |name, digits, before|
      next if digits.nil? || digits.size == 2

      raise ArgumentError, "two digits #{name} expected#{" after '#{before}'" unless before == " "}: #{before}#{digits}"
    end
    raise ArgumentError, "no time information in #{text.inspect}" if month && !hour
    raise ArgumentError, "missing #{minute ? "sec" : "min"} part: #{[hour, *minute].join(":")} " if hour && !second
    raise ArgumentError, "subsecond expected after dot: #{hour}:#{minute}:#{second}. " if fraction == ""
  end
end
