# A Time's `@__place` is nil for the local zone, "UTC", a fixed offset in seconds, or a time zone object.
class Time
  OFFSET_ = /\A([-+])(\d\d)(?:(:?)(\d\d)(?:\3(\d\d))?)?\z/
  UTC_ = :UTC.name
  MILITARY_ZONES_ = "YXWVUTSRQPONZABCDEFGHIKLM".freeze

  def __place = @__place

  # Makes it the moment `nanoseconds` after 1970 began, in `zone`.
  def __at(nanoseconds, zone)
    __in_place(nanoseconds, __place_of(zone))
  end

  def __in_place(nanoseconds, place)
    @__nanoseconds = Integer === nanoseconds || nanoseconds.denominator != 1 ? nanoseconds : nanoseconds.numerator
    @__place = place
    @__offset, @__zone, @__is_dst = __period(place)
    @__fields = nil
    self
  end

  # Makes it the moment at which the clocks in `zone` show `clock`.
  def __reading(clock, nanoseconds, zone)
    seconds = Time.__seconds_at(clock)
    place = __place_of(zone) unless zone.equal?(:dst) || zone.equal?(:std)
    offset = case place
             when nil then Time.__local_offset(seconds, zone != :std)
             when "UTC" then 0
             when Numeric then place
             else __checked_offset(seconds - __ask(place, :local_to_utc, seconds))
             end
    is_object = place.respond_to?(:local_to_utc)
    __in_place(((seconds - offset) * 1_000_000_000) + nanoseconds, is_object ? offset : place)
    @__place = @__zone = place if is_object
    self
  end

  def __period(place)
    case place
    when nil then Time.__local_period(to_i)
    when "UTC" then [0, UTC_, false]
    when Numeric then [place, nil, false]
    else [__checked_offset(__ask(place, :utc_to_local, to_i) - to_i), place, false]
    end
  end

  # The reading, in seconds, that a time zone object turns `seconds` into.
  def __ask(zone, question, seconds)
    raise TypeError, "can't convert #{zone.class} into an exact number" unless zone.respond_to?(question)

    answer = zone.__send__(question, Time.at(seconds).utc)
    return answer.to_i unless answer.respond_to?(:year)

    Time.__seconds_at(%i[year mon mday hour min sec].map { |field| Kernel.__to_int(answer.__send__(field)) })
  end

  def __place_of(zone)
    return zone if zone.nil? || "UTC".eql?(zone)
    return __checked_offset(zone) if Integer === zone
    return zone if zone.respond_to?(:utc_to_local) || zone.respond_to?(:local_to_utc)

    name = Kernel.__try_str(zone)
    name ? __named_place(name) : __checked_offset(Time.__exact(zone))
  end

  def __named_place(name)
    return "UTC" if %w[UTC Z -00:00 -0000 -00].include?(name)

    sign, hours, _, minutes, seconds = (OFFSET_.match(name)&.captures if name.ascii_only?)
    if sign && [minutes, seconds].all? { |part| part.to_i < 60 }
      return __checked_offset("#{sign}1".to_i * ((hours.to_i * 3600) + (minutes.to_i * 60) + seconds.to_i))
    end

    hour = MILITARY_ZONES_.index(name) if name.bytesize == 1
    return (hour - 12) * 3600 if hour

    found = self.class.find_timezone(name) if !sign && self.class.respond_to?(:find_timezone)
    forms = '"+HH:MM", "-HH:MM", "UTC" or "A".."I","K".."Z"'
    found or raise ArgumentError, "#{forms} expected for utc_offset: #{name.b.delete("\0")}"
  end

  def __checked_offset(offset) = offset.abs < 86_400 ? offset : raise(ArgumentError, "argument out of range")

  def utc_offset = @__offset
  alias gmt_offset utc_offset
  alias gmtoff utc_offset
  def zone = String === @__zone ? @__zone.dup : @__zone
  def utc? = String === @__place
  alias gmt? utc?
  def dst? = @__place.respond_to?(:dst?) ? @__place.dst?(self) && true || false : @__is_dst
  alias isdst dst?

  def utc = utc? ? self : __at(@__nanoseconds, "UTC")
  alias gmtime utc
  def localtime(zone = nil) = zone.nil? && !utc? && !(Numeric === @__place) ? self : __at(@__nanoseconds, zone)
  def getutc = self.class.allocate.__at(@__nanoseconds, "UTC")
  alias getgm getutc
  def getlocal(zone = nil) = self.class.allocate.__at(@__nanoseconds, zone)
end
