require "date/guesser"

class Date
  ZONES = {
    "z" => 0, "ut" => 0, "utc" => 0, "gmt" => 0,
    "wet" => 0, "bst" => 1, "cet" => 1, "west" => 1, "cest" => 2, "eet" => 2, "eest" => 3, "msk" => 3,
    "ist" => 5.5, "sgt" => 8, "hkt" => 8, "jst" => 9, "kst" => 9,
    "aest" => 10, "aedt" => 11, "nzst" => 12, "nzdt" => 13,
    "ast" => -4, "adt" => -3, "est" => -5, "edt" => -4, "cst" => -6, "cdt" => -5,
    "mst" => -7, "mdt" => -6, "pst" => -8, "pdt" => -7, "akst" => -9, "akdt" => -8, "hst" => -10
  }.freeze

  # The strict forms. Each is a test of the whole text, after which the guesser cannot go wrong.
  CLOCK_FORM = /\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?:z|[-+]\d+(?::?\d\d)?)?/i
  FORMS = {
    iso8601: /[-+]?\d{2,}-(?:\d\d-\d\d|\d{3}|w\d\d-\d) (?:t#{CLOCK_FORM})? |
              (?:\d{5,8}|\d{2,4}w\d{3}) (?:t\d{4,6}(?:[.,]\d+)?(?:z|[-+]\d+)?)?/ix,
    rfc3339: /-?\d{4}-\d\d-\d\d[t ]\d\d:\d\d:\d\d(?:\.\d+)?(?:z|[-+]\d\d:\d\d)/i,
    xmlschema: /-?\d{4,}-\d\d-\d\d(?:t#{CLOCK_FORM})?/i,
    rfc2822: /(?:[a-z]{3}\s*,\s+)?\d\d?\s+[a-z]{3}\s+-?\d{2,}\s+\d\d:\d\d(?::\d\d)?\s*(?:[-+]\d{4}|[a-z]+)/i,
    httpdate: /[a-z]+,\s+\d\d[\s-][a-z]{3}[\s-]-?\d{2,4}\s+\d\d:\d\d:\d\d\s+gmt |
               [a-z]{3}\s+[a-z]{3}\s+\d\d?\s+\d\d:\d\d:\d\d\s+\d{4}/ix,
    jisx0301: /(?:[mtshr]\d\d\.\d\d\.\d\d|\d{4}-\d\d-\d\d)(?:t#{CLOCK_FORM})?/i
  }.freeze
  private_constant :ZONES, :CLOCK_FORM, :FORMS

  class << self
    def _parse(text, widens_year = true, limit: 128)
      text = __checked_text(text, limit)
      __usual_parts(text) || Guesser.new(text).parts(widens_year)
    end

    # Nearly all dates have one form, which needs no guessing.
    def __usual_parts(text)
      found = /\A\d{4}-\d\d-\d\d(?:([T ])\d\d:\d\d:\d\d(\.\d+)?( ?(?:Z|UTC|[-+]\d\d:?\d\d))?)?\z/.match(text) or return
      return _strptime(text, "%F") unless found[1]

      _strptime(text, "%F#{found[1]}%T#{".%N" if found[2]}#{" %z" if found[3]}")
    end

    def parse(text = "-4712-01-01", widens_year = true, start = ITALY, limit: 128)
      __from_parts(_parse(text, widens_year, limit:), start)
    end

    FORMS.each do |name, form|
      whole = nil
      define_method(:"_#{name}") do |text, limit: 128|
        whole ||= /\A\s*#{form}\s*\z/
        text && __checked_text(text, limit).match?(whole) ? _parse(text, limit:) : {}
      end
      define_method(name) do |text = "-4712-01-01", start = ITALY, **options|
        __from_parts(__send__(:"_#{name}", text, **options), start)
      end
    end
    alias _rfc822 _rfc2822
    alias rfc822 rfc2822

    def __checked_text(text, limit)
      text = Kernel.__to_str(text)
      limit && text.size > limit ? raise(ArgumentError, "string length too long: #{text.size}") : text
    end

    def __zone_offset(zone)
      return 0 if %w[Z UTC].include?(zone)

      sign, digits = /\A(?:gmt|utc?)?([-+])([\d:]+)\z/i.match(zone)&.captures
      return ZONES[zone.downcase]&.then { |hours| (hours * 3600).to_i } || __military_offset(zone) unless sign

      numbers = digits.include?(":") ? digits.split(":") : digits.rjust(digits.size + (digits.size % 2), "0").scan(/../)
      "#{sign}1".to_i * numbers.zip([3600, 60, 1]).sum { |number, unit| number.to_i * unit.to_i }
    end

    def __military_offset(zone) = (Time.at(0, in: zone.upcase).utc_offset if zone.match?(/\A[a-ik-y]\z/i))

    def __from_parts(parts, start)
      raise Error, "invalid date" if parts.nil? || parts.key?(:leftover)
      return __from_seconds(parts, start) if parts[:seconds]

      has_clock = self <= DateTime && parts.keys.intersect?(%i[hour min sec])
      number = __day_number(parts, start) || (Date.today.jd if has_clock)
      return jd(__valid(number), start) unless self <= DateTime

      hour, minute, second = parts.values_at(:hour, :min, :sec).map(&:to_i)
      second = (second == 60 ? 59 : second) + (parts[:sec_fraction] || 0)
      jd(__valid(number), hour, minute, second, Rational(parts[:offset] || 0, DAY), start)
    end

    def __from_seconds(parts, start)
      moment = DateTime.allocate.__set(UNIX_EPOCH, parts[:seconds] + parts[:offset].to_i, parts[:offset].to_i, start)
      self <= DateTime ? moment : moment.to_date
    end

    # What is missing before the first given part is today's; what is missing after it is the least it can be.
    def __day_number(parts, start)
      today = Date.today unless parts[:year] && parts[:mon]
      year = parts[:year] || today.year
      month = parts[:mon] || (parts[:year] ? 1 : today.mon)
      if parts[:yday] && !parts[:mday] then __valid(Calendar.from_ordinal(year, parts[:yday], start))
      elsif parts[:mon] || parts[:mday] then __civil(year, month, parts[:mday] || 1, start)
      elsif parts.keys.intersect?(%i[cwyear cweek cwday]) then __commercial_number(parts, today, start)
      elsif parts[:wnum0] || parts[:wnum1] then __week_number(parts, year, start)
      elsif parts[:year] then __civil(year, 1, 1, start)
      elsif parts[:wday] then today.jd - today.wday + parts[:wday]
      end
    end

    def __commercial_number(parts, today, start)
      day = parts[:cwday] || parts[:wday]&.then { |wday| wday == 0 ? 7 : wday } || 1
      week = parts[:cweek] || (parts[:cwyear] ? 1 : today.cweek)
      __valid(Calendar.from_commercial(parts[:cwyear] || today.cwyear, week, day, start))
    end

    def __week_number(parts, year, start)
      first_day = parts[:wnum0] ? 0 : 1
      Calendar.from_week(year, parts[:wnum0] || parts[:wnum1], parts[:wday] || first_day, first_day, start)
    end
  end
end
