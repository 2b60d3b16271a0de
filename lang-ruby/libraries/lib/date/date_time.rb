class DateTime < Date
  class << self
    undef today

    def now(start = ITALY) = allocate.__set(*Time.now.__day_and_seconds, start)

    def jd(number = 0, *clock)
      allocate.__at(__numeric(number, "jd"), *clock)
    end

    def ordinal(year = -4712, day = 1, *clock) = jd(Date.ordinal(year, day, *clock[4]).jd, *clock)
    def commercial(year = -4712, week = 1, day = 1, *clock) = jd(Date.commercial(year, week, day, *clock[4]).jd, *clock)

    # The seconds for a fraction of a day, or for a text such as `+09:00`.
    def __offset(offset)
      seconds = String === offset ? Date.__zone_offset(offset) : (offset * DAY).round
      seconds && seconds.abs <= DAY ? seconds : 0
    end
  end

  def initialize(year = -4712, month = 1, day = 1, *clock)
    number = Date.__civil(year, month, day, clock[4] || ITALY)
    __at(number + (day.to_r % 1), *clock)
  end

  def __at(number, *clock)
    hour, minute, second, offset, start = clock
    units = [[number, DAY], [hour, 3600, "hour", 24], [minute, 60, "minute", 60], [second, 1, "second", 60]]
    parts = units.first(1 + clock.size)
    parts.drop(1).each { |part, _, name| Date.__numeric(part, name) }
    raise Error, "invalid fraction" if parts[...-1].any? { |part, _| part % 1 != 0 }

    seconds = parts.drop(1).sum { |part, unit, _, limit| __clock_part(part, limit) * unit }
    raise Error, "invalid date" if seconds > DAY

    __set(number.floor, seconds + (number.to_r % 1 * DAY), DateTime.__offset(offset || 0), start || ITALY)
  end

  def __clock_part(part, limit)
    part = Float === part ? part.to_r.round(9) : part
    part += limit if part < 0
    part >= 0 && (part < limit || (limit == 24 && part == 24)) ? part : raise(Error, "invalid date")
  end

  def hour = @__seconds.div(3600)
  def min = @__seconds.div(60) % 60
  alias minute min
  def sec = @__seconds.floor % 60
  alias second sec
  def sec_fraction = (@__seconds % 1).to_r
  alias second_fraction sec_fraction
  def offset = Rational(@__offset, DAY)
  def zone = strftime("%:z")
  def __keys = super + %i[hour min sec sec_fraction zone]

  def new_offset(offset = 0)
    seconds = DateTime.__offset(offset)
    __with(seconds: @__seconds - @__offset + seconds, offset: seconds)
  end

  def to_date = Date.jd(jd, @__start)
  def to_datetime = self
  def to_time = Time.at(__moment - (UNIX_EPOCH * DAY), in: @__offset)
end

class Time
  def __day_and_seconds = [Date.new(1970).jd, to_r + utc_offset, utc_offset]
  def to_time = self
  def to_date = Date.jd(Date.__civil(year, mon, mday, Date::GREGORIAN))
  def to_datetime = DateTime.allocate.__set(*__day_and_seconds, Date::ITALY)
end
