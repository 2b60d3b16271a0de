# A moment, as exact nanoseconds since 1970 began, and the zone that it is shown in.
class Time
  PARTS_ = %i[year month day yday wday hour min sec subsec dst zone].freeze

  def __nanoseconds = @__nanoseconds || raise(TypeError, "uninitialized Time")
  def to_i = __nanoseconds.div(1_000_000_000)
  alias tv_sec to_i
  def to_f = __nanoseconds.fdiv(1_000_000_000)
  def to_r = Rational(__nanoseconds, 1_000_000_000)
  def nsec = (__nanoseconds % 1_000_000_000).floor
  alias tv_nsec nsec
  def usec = nsec / 1000
  alias tv_usec usec
  def subsec = (to_r % 1).then { |fraction| fraction == 0 ? 0 : fraction }

  def __fields
    return @__fields if @__fields

    fields = Time.__civil((__nanoseconds + (@__offset * 1_000_000_000)).div(1_000_000_000))
    frozen? ? fields : @__fields = fields
  end

  def sec = __fields[0]
  def min = __fields[1]
  def hour = __fields[2]
  def mday = __fields[3]
  alias day mday
  def mon = __fields[4]
  alias month mon
  def year = __fields[5]
  def wday = __fields[6]
  def yday = __fields[7]
  def to_a = [*__fields, dst?, zone]
  def sunday? = wday == 0
  def monday? = wday == 1
  def tuesday? = wday == 2
  def wednesday? = wday == 3
  def thursday? = wday == 4
  def friday? = wday == 5
  def saturday? = wday == 6

  def deconstruct_keys(keys)
    raise TypeError, "wrong argument type #{keys.class} (expected Array or nil)" unless keys.nil? || Array === keys

    (keys ? keys & [*PARTS_, :mon] : PARTS_).to_h { |key| [key, __send__(key == :dst ? :dst? : key)] }
  end

  def __moved_to(nanoseconds) = Time.allocate.__in_place(nanoseconds, @__place)

  def +(other)
    raise TypeError, "time + time?" if Time === other

    __moved_to(__nanoseconds + (Time.__exact(other) * 1_000_000_000))
  end

  def -(other)
    return (__nanoseconds - other.__nanoseconds).fdiv(1_000_000_000) if Time === other

    __moved_to(__nanoseconds - (Time.__exact(other) * 1_000_000_000))
  end

  def round(places = 0) = __moved_to(((to_r * (10**__places(places))) + 0.5r).floor * (10r**(9 - __places(places))))
  def floor(places = 0) = __moved_to(to_r.floor(__places(places)) * 1_000_000_000)
  def ceil(places = 0) = __moved_to(to_r.ceil(__places(places)) * 1_000_000_000)

  def __places(count)
    count = Kernel.__to_int(count || 0)
    count < 0 ? raise(ArgumentError, "negative ndigits given") : count
  end

  def <=>(other)
    return __nanoseconds <=> other.__nanoseconds if Time === other

    order = __unless_recursive(:<=>, other, nil) { other <=> self }
    -Kernel.__sign(order, self, other) unless order.nil?
  end

  def eql?(other) = Time === other && __nanoseconds == other.__nanoseconds
  def hash = __nanoseconds.hash

  def strftime(format)
    name = @__zone.respond_to?(:abbr) ? @__zone.abbr(self) : (@__zone if String === @__zone)
    format = __with_fine_fractions(Kernel.__to_str(format)) unless Integer === __nanoseconds
    Time.__strftime(format, __fields, [to_i, nsec, @__offset.round], name.to_s, utc?)
  end

  # Fills in the directives that ask for less than a nanosecond.
  def __with_fine_fractions(format)
    format.gsub(/%%|%(\d{2,3})[NL]/) { |all| $1 ? (subsec * (10**$1.to_i)).floor.to_s.rjust($1.to_i, "0") : all }
  end

  def __ascii(format) = strftime(format).force_encoding(Encoding::US_ASCII)
  def to_s = __ascii(utc? ? "%Y-%m-%d %H:%M:%S UTC" : "%Y-%m-%d %H:%M:%S %z")
  def ctime = __ascii("%a %b %e %H:%M:%S %Y")
  alias asctime ctime

  def inspect
    fraction = Integer === __nanoseconds ? format(".%09d", nsec).sub(/\.?0*\z/, "") : " #{subsec}"
    zone = utc? ? "UTC" : strftime(@__offset.round % 60 == 0 ? "%z" : "%::z").delete(":")
    __ascii("%Y-%m-%d %H:%M:%S#{fraction} #{zone}")
  end

  def xmlschema(places = 0)
    places = Kernel.__to_int(places)
    return strftime(utc? ? "%FT%TZ" : "%FT%T%:z") if places <= 0

    strftime("%FT%T.%#{places}N#{utc? ? "Z" : "%:z"}")
  end
  alias iso8601 xmlschema

  # Marshal's form is two words of bit fields in UTC. The rest goes in variables of that String, which have no `@`.
  def self._load(data)
    date, clock = data.unpack("VV")
    year = ((date >> 14) & 0xffff) + 1900
    month, day = ((date >> 10) & 15) + 1, (date >> 5) & 31
    seconds = __seconds_at([year, month, day, date & 31, clock >> 26, (clock >> 20) & 63])
    offset, numerator, denominator, name = %w[offset nano_num nano_den zone].map { |key| Marshal.__detail(data, key) }
    nanoseconds = (seconds * 1_000_000_000) + ((clock & 0xfffff) * 1000) + Rational(numerator || 0, denominator || 1)
    zone = find_timezone(name) if name && respond_to?(:find_timezone)
    time = allocate.__at(nanoseconds, date[30] == 1 ? "UTC" : zone || offset)
    data.instance_variables.each do |variable|
      time.instance_variable_set(variable, data.instance_variable_get(variable))
    end
    zone || time.utc? ? time : time.__name_zone(name)
  end

  def __name_zone(name)
    @__zone = name
    self
  end

  def __marshal_details
    fraction = __nanoseconds % 1000
    details = fraction == 0 ? {} : { nano_num: fraction.numerator, nano_den: fraction.denominator }
    details[:submicro] = [format("%03d", fraction.floor).sub(/0\z/, "")].pack("H*") if fraction >= 1
    details[:offset] = @__offset unless utc?
    details.merge(zone: String === @__zone || @__zone.nil? ? @__zone : @__zone.name)
  end

  private

  def _dump(_depth = nil)
    second, minute, hour, day, month, year = getutc.__fields
    unless year.between?(1900, 67_435)
      raise ArgumentError, "year too #{year < 1900 ? "small" : "big"} to marshal: #{year} UTC"
    end

    date = (1 << 31) | ((utc? ? 1 : 0) << 30) | ((year - 1900) << 14) | ((month - 1) << 10) | (day << 5) | hour
    data = [date, (minute << 26) | (second << 20) | usec].pack("VV")
    instance_variables.each { |name| data.instance_variable_set(name, instance_variable_get(name)) }
    __marshal_details.each { |name, value| Marshal.__set_detail(data, name, value) }
    data
  end
end
