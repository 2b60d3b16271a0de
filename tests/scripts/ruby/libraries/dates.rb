require "date"
require "time"
require_relative "../support/failure"

day = Date.new(2024, 1, 31)
p day, (day >> 1).to_s, (day + 30).to_s, day - Date.new(2023, 1, 1), day.cweek, day.yday, day.wednesday?
p (Date.new(1582, 10, 4) + 1).to_s, Date.commercial(2020, 53, 7).to_s
p Date.ordinal(2020, -1).to_s, Date.valid_date?(2023, 2, 29)
p day.step(day + 14, 7).map(&:to_s), (day..day + 2).map(&:day), day.strftime("%a %-d %B %Y, week %V")
["2001-02-03", "3rd Feb 2001", "Feb 3, 2001", "20010203", "2001/2/3", "2001-W05-6"].each do |text|
  puts Date.parse(text)
end
p Date.strptime("03/02/01", "%d/%m/%y").to_s, Date.strptime("2007 1 4", "%G %V %u").to_s
failure { Date.new(2023, 2, 29) }
failure { Date.parse("nothing") }

moment = DateTime.new(2001, 2, 3, 4, 5, 6, "+07:00")
p moment.iso8601, moment.new_offset(0).to_s, (moment + Rational(1, 24)).hour, moment.to_time.utc, moment.httpdate
p Marshal.load(Marshal.dump(day)) == day, { day => 1 }[Date.new(2024, 1, 31)]

p Time.parse("2020-03-04 05:06:07.5 +09:00"), Time.iso8601("2020-03-04T05:06:07Z"), Time.strptime("12 +0000", "%s %z")
p Time.httpdate("Thu, 06 Oct 2011 02:26:12 GMT").utc.rfc2822, Time.utc(2020, 1, 2).to_date.to_s
failure { Time.iso8601("yesterday") }
