class Date
  # Picks the parts of a date out of free text. Each step takes what it recognises out of the text.
  class Guesser
    MONTH = /(#{ABBR_MONTHNAMES.compact.join("|")})[a-z]*\.?/i
    ZONE = /z\b|(?:gmt|utc?)?[-+]\d+(?::\d+){0,2}|(?!t\b)[a-z]{1,5}\b/i
    HALF = /\s*([ap])\.?m\b\.?/i
    CLOCK = /(\d+)(?::(\d+)(?::(\d+)(?:[.,](\d+))?)?#{HALF}?|#{HALF})(?:\s*(?!#{MONTH})(#{ZONE}))?/i
    DAY_NUMBER = /('?\d+)(?:st|nd|rd|th)?/i
    YEAR = /('?-?\d+)(?:st|nd|rd|th)?/i

    def initialize(text)
      @text = text.gsub(%r{[^-+',./:@[:alnum:]]+}, " ")
      @parts = {}
    end

    def parts(widens_year)
      take(/\b(#{ABBR_DAYNAMES.join("|")})[a-z]*/io) { |name| @parts[:wday] = ABBR_DAYNAMES.index(name.capitalize) }
      take(CLOCK) { |*groups| clock(*groups) }
      named_month || separated || iso_week || lone_part || digits_only
      take(/\A\s*(\d\d?)\s*\z/) { |number| lone_number(number.to_i) }
      %i[year cwyear].each { |key| @parts[key] &&= widened(@parts[key], widens_year) }
      @parts[:offset] = Date.__zone_offset(@parts[:zone]) if @parts[:zone]
      @parts
    end

    private

    def take(pattern)
      found = pattern.match(@text) or return false
      @text = "#{found.pre_match} #{found.post_match}"
      yield(*found.captures)
      true
    end

    def widened(year, widens)
      number = year.delete("'").to_i
      widens && year.match?(/\A'?\d\d?\z/) ? number + (number >= 69 ? 1900 : 2000) : number
    end

    def clock(hour, minute, second, fraction, *rest)
      half = rest[0] || rest[1]
      @parts[:hour] = half ? (hour.to_i % 12) + (half.casecmp?("p") ? 12 : 0) : hour.to_i
      @parts.update({ min: minute&.to_i, sec: second&.to_i, zone: rest.last }.compact)
      @parts[:sec_fraction] = Rational(fraction.to_i, 10**fraction.size) if fraction
    end

    def year?(number) = number&.match?(/\A'|\d{3}/)

    def lone_number(number)
      @parts[@parts[:hour] ? :mday : :hour] ||= number if @parts[:hour] || @parts[:mday]
    end

    # A number that can only be a year is one, wherever it stands.
    def date(year, month, day)
      year, month, day = day, year, month if year && month && day.nil? && !year?(year)
      year, month, day = month, day, year if year?(month)
      year, day = day, year if year?(day)
      @parts.update({ year:, mon: month&.to_i, mday: day&.to_i }.compact)
    end

    def month_number(name) = ABBR_MONTHNAMES.index(name.capitalize).to_s

    def named_month
      day_first = ->(day, name, year) { date(year, month_number(name), day) }
      month_first = ->(name, day, year) { date(year, month_number(name), day) }
      take(/('?-?\d+)-#{MONTH}-('?-?\d+)/o, &day_first) ||
        take(%r{#{DAY_NUMBER}[\s./]*(?:of\s+)?#{MONTH}(?:[\s,./]*#{YEAR})?}io, &day_first) ||
        take(%r{\b#{MONTH}[\s./-]*#{DAY_NUMBER}(?:[\s,./]*#{YEAR})?}io, &month_first)
    end

    def separated
      take(/('?[-+]?\d+)-(\d+)-('?-?\d+)/) { |*numbers| date(*numbers) } ||
        take(/\b([mtshr])(\d+)\.(\d+)\.(\d+)/i) { |era, year, *rest| date(year_of_era(era, year), *rest) } ||
        take(%r{('?-?\d+)/\s*('?\d+)(?:\D\s*('?-?\d+))?}) { |*numbers| date(*numbers) } ||
        take(/('?-?\d+)\.\s*('?\d+)\.\s*('?-?\d+)/) { |*numbers| date(*numbers) }
    end

    def year_of_era(era, year) = (Date.jd(ERAS[era.upcase]).year + year.to_i - 1).to_s
    def week(year, number, day) = @parts.update({ cwyear: year, cweek: number.to_i, cwday: day&.to_i }.compact)

    def iso_week
      take(/\b(\d{2}|\d{4})?-?w(\d\d)(?:-?(\d))?\b/i) { |*numbers| week(*numbers) } ||
        take(/\b(\d{2}|\d{4})-(\d{3})\b/) { |year, day| @parts.update(year:, yday: day.to_i) }
    end

    def lone_part
      take(/('\d+)\b/) { |year| @parts[:year] = year } |
        take(/\b#{MONTH}/o) { |name| @parts[:mon] = month_number(name).to_i } |
        take(/(\d+)(?:st|nd|rd|th)\b/i) { |day| @parts[:mday] = day.to_i }
    end

    def digits_only
      take(/(\d{2,14})(?:\s*t?\s*(\d{2,6})(?:[.,](\d+))?)?(?:\s*(z\b|[-+]\d{1,4}\b))?/i) do |digits, time, *rest|
        time ||= digits.slice!(digits.size == 10 ? 6.. : 8..) if digits.size > 8 && digits.size.even?
        clock(*time.scan(/\d\d/).values_at(0, 1, 2), rest[0], nil, nil, rest[1]) if time
        packed_date(digits)
      end
    end

    def packed_date(digits)
      if digits.size.odd?
        @parts[:yday] = digits.slice!(-3..).to_i
      else
        @parts[:mday] = digits.slice!(-2..).to_i
        @parts[:mon] = digits.slice!(-2..).to_i unless digits.empty?
      end
      @parts[:year] = digits unless digits.empty?
    end
  end

  private_constant :Guesser
end
