require "date/calendar"

# A day number, the seconds into that day, and their offset from UTC.
class Date
  include Comparable

  class Error < ArgumentError; end

  VERSION = "3.5.1".freeze
  ITALY = 2_299_161
  ENGLAND = 2_361_222
  JULIAN = Float::INFINITY
  GREGORIAN = -Float::INFINITY
  MONTHNAMES = [
    nil, "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December"
  ].each(&:freeze).freeze
  ABBR_MONTHNAMES = MONTHNAMES.map { |name| name && name[0, 3].freeze }.freeze
  DAYNAMES = %w[Sunday Monday Tuesday Wednesday Thursday Friday Saturday].each(&:freeze).freeze
  ABBR_DAYNAMES = DAYNAMES.map { |name| name[0, 3].freeze }.freeze

  DAY = 86_400
  UNIX_EPOCH = 2_440_588
  private_constant :DAY, :UNIX_EPOCH

  class Infinity < Numeric
    def initialize(direction = 1) = @direction = direction <=> 0
    def to_f = @direction * Float::INFINITY
    def zero? = false
    def finite? = false
    def infinite? = @direction.nonzero?
    def nan? = @direction.zero?
    def abs = self.class.new
    def -@ = self.class.new(-@direction)
    def +@ = self.class.new(@direction)
    def <=>(other) = Infinity === other || other.infinite? ? @direction <=> other.infinite?.to_i : @direction
    def coerce(other) = Numeric === other ? [-@direction, @direction] : super
  end

  class << self
    def civil(...) = new(...)
    def jd(number = 0, start = ITALY) = allocate.__set(__numeric(number, "jd").floor, 0, 0, start)
    def ordinal(year = -4712, day = 1, start = ITALY) = jd(__valid(Calendar.from_ordinal(year, day, start)), start)

    def commercial(year = -4712, week = 1, day = 1, start = ITALY)
      jd(__valid(Calendar.from_commercial(year, week, day, start)), start)
    end

    def today(start = ITALY) = jd(Time.now.to_date.jd, start)

    def valid_civil?(year, month, day, start = ITALY) = __valid?(:from_civil, [year, month, day], start)
    alias valid_date? valid_civil?
    def valid_ordinal?(year, day, start = ITALY) = __valid?(:from_ordinal, [year, day], start)
    def valid_commercial?(year, week, day, start = ITALY) = __valid?(:from_commercial, [year, week, day], start)
    def valid_jd?(number, _start = ITALY) = number.respond_to?(:to_int)
    def julian_leap?(year) = __numeric(year, "year") % 4 == 0
    def gregorian_leap?(year) = julian_leap?(year) && (year % 100 != 0 || year % 400 == 0)
    alias leap? gregorian_leap?

    def __numeric(part, name) = Numeric === part ? part : raise(TypeError, "invalid #{name} (not numeric)")
    def __valid(number) = number || raise(Error, "invalid date")
    def __valid?(how, parts, start) = parts.all?(Numeric) && !Calendar.__send__(how, *parts.map(&:to_i), start).nil?

    def __civil(year, month, day, start)
      year, month, day = __numeric(year, :year).to_i, __numeric(month, :month).to_i, __numeric(day, :day).to_i
      __valid(Calendar.from_civil(year, month, day, start))
    end
  end

  def initialize(year = -4712, month = 1, day = 1, start = ITALY)
    __set(Date.__civil(year, month, day, start), 0, 0, start)
  end

  def __set(number, seconds, offset, start)
    unless 0.equal?(seconds)
      days, seconds = seconds.divmod(DAY)
      number += days
      seconds = seconds.to_i if seconds.denominator == 1
    end
    @__number = number
    @__seconds = seconds
    @__offset = offset
    @__start = start
    @__civil = Calendar.civil(@__number, start)
    self
  end

  def __with(number: jd, seconds: @__seconds, offset: @__offset, start: @__start)
    self.class.allocate.__set(number, seconds, offset, start)
  end

  # Seconds from the start of day 0 in UTC.
  def __moment = (jd * DAY) + @__seconds - @__offset

  def jd = @__number
  def ajd = Rational(__moment, DAY) - Rational(1, 2)
  def amjd = Rational(__moment, DAY) - 2_400_001
  def mjd = jd - 2_400_001
  def ld = jd - 2_299_160
  def year = @__civil[0]
  def mon = @__civil[1]
  alias month mon
  def mday = @__civil[2]
  alias day mday
  def wday = (jd + 1) % 7
  def yday = jd - Calendar.year_start(year, @__start) + 1
  def cwday = (jd % 7) + 1
  def cwyear = [year + 1, year, year - 1].find { |candidate| jd >= Calendar.first_monday(candidate, @__start) }
  def cweek = ((jd - Calendar.first_monday(cwyear, @__start)) / 7) + 1
  def day_fraction = @__seconds == 0 && !(DateTime === self) ? 0 : Rational(@__seconds, DAY)
  DAYNAMES.each_with_index { |name, number| define_method(:"#{name.downcase}?") { wday == number } }

  def start = @__start.to_f
  def julian? = jd < @__start
  def gregorian? = !julian?
  def leap? = gregorian? ? Date.gregorian_leap?(year) : Date.julian_leap?(year)
  def new_start(start = ITALY) = __with(start:)
  def italy = new_start(ITALY)
  def england = new_start(ENGLAND)
  def julian = new_start(JULIAN)
  def gregorian = new_start(GREGORIAN)

  def +(other)
    raise TypeError, "expected numeric" unless Numeric === other
    return __with(number: jd + other) if Integer === other

    __with(seconds: @__seconds + (Float === other ? (other.to_r * DAY).round(9) : other.to_r * DAY))
  end

  def -(other)
    return Rational(__moment - other.__moment, DAY) if Date === other

    Numeric === other ? self + -other : raise(TypeError, "expected numeric")
  end

  def >>(other)
    raise TypeError, "expected numeric" unless Numeric === other

    new_year, new_month = ((year * 12) + mon - 1 + other.floor).divmod(12)
    __with(number: Calendar.latest(new_year, new_month + 1, mday, @__start))
  end

  def <<(other) = Numeric === other ? self >> -other : raise(TypeError, "expected numeric")
  def next_day(count = 1) = self + count
  def prev_day(count = 1) = self - count
  def next = self + 1
  alias succ next
  def next_month(count = 1) = self >> count
  def prev_month(count = 1) = self << count
  def next_year(count = 1) = self >> (count * 12)
  def prev_year(count = 1) = self << (count * 12)

  def step(limit, stride = 1)
    return to_enum(:step, limit, stride) unless block_given?

    current = self
    until stride != 0 && (current <=> limit) == (stride <=> 0)
      yield current
      current += stride
    end
    self
  end

  def upto(limit, &block) = block ? step(limit, 1, &block) : to_enum(:upto, limit)
  def downto(limit, &block) = block ? step(limit, -1, &block) : to_enum(:downto, limit)

  def <=>(other)
    return __moment <=> other.__moment if Date === other

    ajd <=> other if Numeric === other
  end

  def ===(other) = Date === other ? jd == other.jd : (Numeric === other ? jd == other : self == other)
  def eql?(other) = Date === other && self == other
  def hash = __moment.hash

  def deconstruct_keys(keys)
    raise TypeError, "wrong argument type #{keys.class} (expected Array or nil)" unless keys.nil? || Array === keys

    keys&.each { |key| raise TypeError, "wrong argument type #{key.class} (expected Symbol)" unless Symbol === key }
    (keys ? keys & __keys : __keys).to_h { |key| [key, __send__(key)] }
  end

  def __keys = %i[year month day yday wday]
  def to_date = self
  def to_datetime = DateTime.allocate.__set(jd, 0, 0, @__start)
  def to_time = gregorian.then { |date| Time.local(date.year, date.mon, date.mday) }

  def marshal_dump
    number, seconds = __moment.divmod(DAY)
    nanoseconds = seconds % 1 * 1_000_000_000
    [0, number, seconds.floor, nanoseconds.denominator == 1 ? nanoseconds.to_i : nanoseconds, @__offset, start]
  end

  def marshal_load((_, number, seconds, nanoseconds, offset, start))
    __set(number, seconds + Rational(nanoseconds, 1_000_000_000) + offset, offset, start)
  end
end

require "date/date_time"
require "date/format"
require "date/parse"
require "date/strptime"
