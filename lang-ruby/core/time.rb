# Nanoseconds since 1970, and an offset from UTC. The local zone is UTC.
class Time
  def self.now(in: nil) = allocate.__set(Process.__nanoseconds(false), { in: }[:in])
  def self.utc(*fields) = allocate.__set_civil(fields.size == 10 ? fields.first(6).reverse : fields, "UTC")
  def self.gm(...) = utc(...)
  def self.local(...) = utc(...).localtime
  def self.mktime(...) = local(...)

  def self.at(time, fraction = 0, unit = :microsecond, in: nil)
    scale = { millisecond: 1_000_000, usec: 1000, microsecond: 1000, nsec: 1, nanosecond: 1 }[unit]
    raise ArgumentError, "unexpected unit: #{unit}" unless scale

    zone = { in: }[:in] || (time.__zone if Time === time)
    allocate.__set(((Time === time ? time.to_r : __exact(time)) * 1_000_000_000) + (__exact(fraction) * scale), zone)
  end

  def self.__exact(number)
    raise TypeError, "can't convert #{Kernel.__describe(number)} into an exact number" unless Numeric === number

    Integer === number ? number : number.to_r
  end

  def self.__parse_zone(zone)
    return zone if zone.nil?
    return "UTC" if %w[UTC Z -00:00].include?(zone)

    if String === zone
      parts = /\A([-+])(\d\d)(?::?([0-5]\d)(?::?([0-5]\d))?)?\z/.match(zone) or
        raise ArgumentError, %("+HH:MM", "-HH:MM", "UTC" or "A".."I","K".."Z" expected for utc_offset: #{zone})
      zone = "#{parts[1]}1".to_i * ((parts[2].to_i * 3600) + (parts[3].to_i * 60) + parts[4].to_i)
    end
    __exact(zone).abs < 86_400 ? zone.round : raise(ArgumentError, "argument out of range")
  end

  def initialize(*fields, in: nil)
    zone = fields[6] || { in: }[:in]
    if fields.size == 1 && String === fields[0] && !fields[0].match?(/\A\d+\z/)
      parts = /\A(-?\d{4,})-(\d\d)-(\d\d)[ T](\d\d):(\d\d):(\d\d(?:\.\d+)?) ?(\S+)?\z/.match(fields[0]) or
        raise ArgumentError, "no time information in #{fields[0].inspect}"
      fields = [*parts[1..5], parts[6].to_r]
      zone = parts[7] || zone
    end
    fields.empty? ? __set(Process.__nanoseconds(false), zone) : __set_civil(fields.first(6), zone)
  end

  # `zone` is nil for the local one, "UTC", or an offset.
  def __set(nanoseconds, zone)
    @__nanoseconds = nanoseconds.floor
    @__zone = Time.__parse_zone(zone)
    self
  end

  def __set_civil(fields, zone)
    raise TypeError, "can't convert nil into an exact number" if fields[0].nil?

    named = String === fields[1] && %w[jan feb mar apr may jun jul aug sep oct nov dec].index(fields[1].downcase)
    fields[1] = named + 1 if named
    year, month, day, hour, minute, second, micro = [0, 1, 1, 0, 0, 0, 0].zip(fields).map do |default, field|
      String === field ? Integer(field, 10) : Time.__exact(field || default)
    end
    { mon: [month, 1..12], mday: [day, 1..31], argument: [hour, 0..24], min: [minute, 0..59], sec: [second, 0...61] }
      .each { |name, (field, range)| raise ArgumentError, "#{name} out of range" unless range === field }
    __set(0, zone)
    minutes = ((((day.floor - 1) * 24) + hour.floor) * 60) + minute.floor
    seconds = Time.__month_start(year, month) + (minutes * 60) + second
    __set(((seconds - utc_offset) * 1_000_000_000) + (micro * 1000), zone)
  end

  def __zone = @__zone
  def __civil = Time.__civil(to_i + utc_offset)
  def __moved(seconds) = self.class.allocate.__set(seconds * 1_000_000_000, @__zone)

  def to_r = Rational(@__nanoseconds, 1_000_000_000)
  def to_f = @__nanoseconds.fdiv(1_000_000_000)
  def to_i = @__nanoseconds / 1_000_000_000
  alias tv_sec to_i
  def nsec = @__nanoseconds % 1_000_000_000
  alias tv_nsec nsec
  def usec = nsec / 1000
  alias tv_usec usec
  def subsec = nsec == 0 ? 0 : Rational(nsec, 1_000_000_000)
  def sec = __civil[0]
  def min = __civil[1]
  def hour = __civil[2]
  def day = __civil[3]
  alias mday day
  def month = __civil[4]
  alias mon month
  def year = __civil[5]
  def wday = __civil[6]
  def yday = __civil[7]
  def sunday? = wday == 0
  def monday? = wday == 1
  def tuesday? = wday == 2
  def wednesday? = wday == 3
  def thursday? = wday == 4
  def friday? = wday == 5
  def saturday? = wday == 6
  def dst? = false
  alias isdst dst?
  def to_a = [*__civil, false, zone]
  def deconstruct_keys(_keys) = { year:, month:, day:, yday:, wday:, hour:, min:, sec:, subsec:, dst: false, zone: }
  def zone = ("UTC" unless Integer === @__zone)
  def utc_offset = Integer === @__zone ? @__zone : 0
  alias gmt_offset utc_offset
  alias gmtoff utc_offset
  def utc? = @__zone == "UTC"
  alias gmt? utc?
  def utc = utc? ? self : __set(@__nanoseconds, "UTC")
  alias gmtime utc
  def localtime(zone = nil) = __set(@__nanoseconds, zone)
  def getutc = dup.utc
  alias getgm getutc
  def getlocal(zone = nil) = dup.localtime(zone)
  def +(other) = Time === other ? raise(TypeError, "time + time?") : __moved(to_r + Time.__exact(other))
  def -(other) = Time === other ? (to_r - other.to_r).to_f : __moved(to_r - Time.__exact(other))
  def round(places = 0) = __moved(to_r.round(places))
  def floor(places = 0) = __moved(to_r.floor(places))
  def ceil(places = 0) = __moved(to_r.ceil(places))
  def <=>(other) = (to_r <=> other.to_r if Time === other)
  def eql?(other) = self == other
  def hash = @__nanoseconds.hash
  def strftime(format) = __strftime(format, to_i, nsec, utc_offset, zone)
  def to_s = strftime("%F %T #{utc? ? "UTC" : "%z"}")
  def inspect = strftime("%F %T#{strftime(".%N").sub(/\.?0*\z/, "")} #{utc? ? "UTC" : "%z"}")
  def ctime = strftime("%c")
  alias asctime ctime
  def iso8601(places = 0) = strftime("%FT%T#{".%#{places}N" if places > 0}#{utc? ? "Z" : "%:z"}")
  alias xmlschema iso8601
end
