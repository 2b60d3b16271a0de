require_relative "../support/failure"

t = Time.utc(2024, 2, 29, 13, 5, 9, 250_000)
p t, t.to_s, t.to_i, t.wday, t.yday, t.usec, t + 86_400, t - Time.utc(2024), t.round, t.iso8601(3)
puts t.strftime("%A %-d %B %Y, %I:%M %p %Z %j"), t.getlocal("+09:30"), Time.at(0, in: "-01:00").inspect
p Time.new(2020, 1, 2, 3, 4, 5, "+02:00").utc, Time.new("2020-01-02 03:04:05 +00:00").hour, t > Time.at(0)
failure { Time.utc(2024, 13) }
