class Date
  ERAS = { "R" => 2_458_605, "H" => 2_447_535, "S" => 2_424_875, "T" => 2_419_614, "M" => 2_405_160 }.freeze
  PADDED = Array.new(32) { |number| number.to_s.rjust(2, "0") }.freeze
  private_constant :ERAS, :PADDED

  def strftime(format = "%F")
    seconds = __moment - (UNIX_EPOCH * DAY)
    format = Kernel.__to_str(format)
    format = __with_own_directives(format, seconds) if format.include?("Q") || format.include?("+")
    clock = @__seconds.floor
    fields = [clock % 60, clock / 60 % 60, clock / 3600, mday, mon, year, wday, yday]
    moment = [seconds.floor, (seconds % 1 * 1_000_000_000).floor, @__offset]
    Time.__strftime(format, fields, moment, format.include?("Z") ? __zone_name : "", false)
  end

  # Fills in the directives that Time lacks.
  def __with_own_directives(format, seconds)
    format.gsub(/%%|%\+|%([-0_]?\d*)Q/) do |directive|
      next directive if directive == "%%"

      directive == "%+" ? "%a %b %e %H:%M:%S %Z %Y" : Kernel.format("%#{$1.delete("-_")}d", (seconds * 1000).floor)
    end
  end

  def __zone_name
    hours, minutes = (@__offset.abs / 60).divmod(60)
    Kernel.format("%<sign>s%<hours>02d:%<minutes>02d", sign: @__offset < 0 ? "-" : "+", hours:, minutes:)
  end

  def __ascii(format) = strftime(format).force_encoding(Encoding::US_ASCII)

  def to_s
    return __ascii("%F") unless year.between?(1000, 9999)

    "#{year}-#{PADDED[mon]}-#{PADDED[mday]}".force_encoding(Encoding::US_ASCII)
  end
  alias iso8601 to_s
  alias xmlschema iso8601
  def rfc3339 = __ascii("%FT%T%:z")
  def rfc2822 = __ascii("%a, %-d %b %Y %T %z")
  alias rfc822 rfc2822
  def httpdate = __with(seconds: @__seconds - @__offset, offset: 0).__ascii("%a, %d %b %Y %T GMT")
  def ctime = __ascii("%a %b %e %H:%M:%S %Y")
  alias asctime ctime

  def jisx0301
    era, first = ERAS.find { |_, number| jd >= number } if year >= 1873
    era ? __ascii("#{era}#{(year - Date.jd(first).year + 1).to_s.rjust(2, "0")}.%m.%d") : __ascii("%F")
  end

  def inspect
    _, number, seconds, nanoseconds, offset, = marshal_dump
    reform = start.finite? ? start.to_i : Kernel.format("%f", start)
    moment = "#{number}j,#{seconds}s,#{nanoseconds.inspect}n"
    "#<#{self.class}: #{self} ((#{moment}),#{Kernel.format("%+d", offset)}s,#{reform}j)>"
  end
end

class DateTime
  def strftime(format = "%FT%T%:z") = super
  def to_s = __ascii("%FT%T%:z")
  def __clock(places) = __ascii("T%T#{".%#{places}N" if places > 0}%:z")
  def iso8601(places = 0) = __ascii("%F") + __clock(places)
  alias xmlschema iso8601
  alias rfc3339 iso8601
  def jisx0301(places = 0) = super() + __clock(places)
end
