require_relative "../support/failure"

ENV["TZ"] = "America/New_York"
summer, winter = Time.local(2024, 7, 1, 12), Time.local(2024, 1, 1, 12)
p summer, winter, [summer.zone, summer.dst?, winter.zone, winter.utc_offset], summer - winter
p Time.local(2024, 3, 10, 2, 30)
p Time.at(0, in: "+05:30"), Time.new("2024-02-29 23:59:59.25 -03:00").getutc, Time.at(1.5r).utc.round
p Marshal.load(Marshal.dump(summer)).then { [it, it.zone] }, summer.strftime("%:z %Z %s %10N %^b %-l%P")
failure { Time.new(2024, 13) }
failure { Time.at(0, in: "+9") }
