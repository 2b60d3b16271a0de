require "date"

class Time
  XML_FORM = /\A\s*(-?\d+)-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)(?:\.(\d+))?(Z|[-+]\d\d(?::?\d\d)?)?\s*\z/i
  private_constant :XML_FORM

  class << self
    def zone_offset(zone, _year = nil) = Date.__zone_offset(zone)

    def parse(text, now = self.now)
      parts = Date._parse(text, !block_given?)
      parts[:year] = yield parts[:year] if parts[:year] && block_given?
      __from_parts(parts, now) or raise ArgumentError, "no time information in #{text.inspect}"
    end

    def strptime(text, format, now = self.now)
      parts = Date._strptime(text, format)
      parts[:year] = yield parts[:year] if parts&.key?(:year) && block_given?
      time = __from_parts(parts, now) if parts && !parts.key?(:leftover)
      time or raise ArgumentError, "invalid date or strptime format - '#{text}' '#{format}'"
    end

    def xmlschema(text)
      found = XML_FORM.match(text) or raise ArgumentError, "invalid xmlschema format: #{text.inspect}"
      year, month, day, hour, minute, second, fraction, zone = found.captures
      second = fraction ? second.to_i + Rational(fraction.to_i, 10**fraction.size) : second.to_i
      allocate.__reading(*__checked(year.to_i, month.to_i, day.to_i, hour.to_i, minute.to_i, second), __zone(zone))
    end
    alias iso8601 xmlschema

    def rfc2822(text)
      plain = text.gsub(/\((?:\\.|[^()])*\)/, " ").gsub(/\s*:\s*/, ":").gsub(/\s*,\s*/, ", ")
      parts = Date._rfc2822(plain, limit: nil)
      __from_parts(parts, nil) or raise ArgumentError, "not RFC 2822 compliant date: #{text.inspect}"
    end
    alias rfc822 rfc2822

    def httpdate(text)
      parts = Date._httpdate(text)
      raise ArgumentError, "not RFC 2616 compliant date: #{text.inspect}" if parts.empty?

      __from_parts(parts.merge(zone: "UTC"), nil)
    end

    private

    def __zone(name) = name&.size == 1 ? "UTC" : name

    def __from_parts(parts, now)
      zone = parts[:zone]&.match?(/\A(?:z|utc?|-00(?::?00)?)\z/i) ? "UTC" : parts[:offset]
      return at(parts[:seconds] + (parts[:sec_fraction] || 0), in: zone) if parts[:seconds]

      fields = __complete(parts, now, zone) or return
      time = new(*fields.first(5), fields[5] + (parts[:sec_fraction] || 0), zone)
      Integer === zone && !parts[:zone].match?(/\d/) && time.getlocal.utc_offset == zone ? time.localtime : time
    end

    # The year, month, day, hour, minute and second. Those before the first that is given are taken from `now`.
    def __complete(parts, now, zone)
      if !parts[:mday] && parts.keys.intersect?(%i[yday cweek wnum0 wnum1])
        date = Date.__from_parts(parts, Date::GREGORIAN)
        parts = parts.merge(year: date.year, mon: date.mon, mday: date.mday)
      end
      given = parts.values_at(:year, :mon, :mday, :hour, :min, :sec)
      return given if given.all?

      now = now&.getlocal(zone)
      first = given.index { |field| field } or return
      given.each_with_index.map do |field, index|
        field || (index < first && now ? now.to_a[5 - index] : [1970, 1, 1, 0, 0, 0][index])
      end
    end
  end

  def rfc2822 = strftime("%a, %d %b %Y %T #{utc? ? "-0000" : "%z"}")
  alias rfc822 rfc2822
  def httpdate = getutc.strftime("%a, %d %b %Y %T GMT")
end
