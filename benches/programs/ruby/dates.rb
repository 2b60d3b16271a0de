# Calendar arithmetic, formatting and parsing.
require "date"
require "time"

scale = Integer(ARGV.fetch(0, 1))

first = Date.new(1990, 1, 1)
total = 0
(6000 * scale).times do |i|
  date = first + i
  total += date.wday + date.yday + (date >> 1).day + (Date.strptime(date.to_s, "%Y-%m-%d") - first).to_i
  time = Time.utc(date.year, date.month, date.day, i % 24) + (i * 61)
  total += time.strftime("%a %d %b %Y %H:%M").size + time.min + (Time.iso8601(time.iso8601).to_i % 1000)
end
puts total
