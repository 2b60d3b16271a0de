class Date
  # Between dates and Julian day numbers. `start` is the day on which the Gregorian calendar replaces the Julian.
  module Calendar
    module_function

    def day_number(year, month, day, start)
      # Counting from March puts the leap day last.
      year -= 1 if month < 3
      julian = (365 * year) + (year / 4) + (((153 * ((month + 9) % 12)) + 2) / 5) + day + 1_721_117
      gregorian = julian - (year / 100) + (year / 400) + 2
      gregorian < start ? julian : gregorian
    end

    def civil(number, start)
      days = number - 1_721_118
      unless number < start
        centuries = ((4 * (days - 2)) + 3) / 146_097
        days += centuries - (centuries / 4) - 2
      end
      year = ((4 * days) + 3) / 1461
      days -= (365 * year) + (year / 4)
      month = ((5 * days) + 2) / 153
      [year + (month / 10), ((month + 2) % 12) + 1, days - (((153 * month) + 2) / 5) + 1]
    end

    # The days around a reform may not exist.
    def year_start(year, start, day = 1)
      from_civil(year, 1, day, start) || (year_start(year, start, day + 1) if day < 31)
    end

    def month_end(year, month, start) = latest(year, month, 31, start)

    # The last day of the month that is not after `day`.
    def latest(year, month, day, start)
      day -= 1 until (number = from_civil(year, month, day, start)) || day == 1
      number
    end

    # These give nil for a date that does not exist. A negative part counts from the end.
    def from_civil(year, month, day, start)
      if month > 0 && month < 13 && day > 0 && day < 29
        number = day_number(year, month, day, start)
        # Every month has such a day, unless the reform is near.
        return number if number > start + 366
      end
      month += 13 if month < 0
      return unless month.between?(1, 12)

      number = day < 0 ? month_end(year, month, start) + day + 1 : day_number(year, month, day, start)
      found = civil(number, start)
      number if found[0] == year && found[1] == month && (day < 0 || found[2] == day)
    end

    def from_ordinal(year, day, start)
      number = day < 0 ? year_start(year + 1, start) + day : year_start(year, start) + day - 1
      number if civil(number, start)[0] == year
    end

    # The Monday of the week that has the 4th of January.
    def first_monday(year, start) = (year_start(year, start) + 3).then { |fourth| fourth - (fourth % 7) }

    def from_commercial(year, week, day, start)
      day += 8 if day < 0
      first, beyond = [year, year + 1].map { |which| first_monday(which, start) }
      number = (week < 0 ? beyond + (7 * week) : first + (7 * (week - 1))) + day - 1
      number if day.between?(1, 7) && number.between?(first, beyond - 1)
    end

    # Week 1 starts on the year's first Sunday, if `first_day` is 0, or Monday, if it is 1.
    def from_week(year, week, day, first_day, start)
      january = year_start(year, start)
      january + ((first_day - january - 1) % 7) + (7 * (week - 1)) + ((day - first_day) % 7)
    end
  end
  private_constant :Calendar
end
