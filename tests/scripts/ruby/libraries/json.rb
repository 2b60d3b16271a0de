require "json"
require_relative "../support/failure"

p JSON.parse('{"a": [1, 2.5, -3e2, true, null], "é": "\u00e9\ud83d\ude00\n", "big": 123456789012345678901234567890}')
p JSON.parse('{"a": {"b": 1}}', symbolize_names: true)
p JSON.parse('["x"]', freeze: true).then { |list| [list.frozen?, list[0].frozen?] }
p JSON.parse("[NaN, -Infinity]", allow_nan: true), JSON.parse("2"), JSON.parse("/* note */ [1]")
["", "{", "[1,]", '{"a" 1}', "nul", "[NaN]", '"open', "[1] 2"].each { |text| failure { JSON.parse(text) } }
failure { JSON.parse("[[[1]]]", max_nesting: 2) }
failure { JSON.parse(nil) }

puts JSON.generate({ a: 1, "b" => [1.0, nil, :c, 1e20], 3 => "\"\\\u0001é/" })
puts JSON.pretty_generate({ list: [1, [], {}, { k: "v" }], empty: [] })
puts JSON.generate("é/\u2028", ascii_only: true), JSON.generate("</", script_safe: true)
puts [1, "two", nil].to_json, nil.to_json, JSON.dump({ a: Float::NAN })
failure { JSON.generate(Float::NAN) }
failure { JSON.generate("\xff") }
failure { JSON.generate([].tap { |list| list << list }) }

Point = Struct.new(:x, :y) do
  def to_json(*state) = { x:, y: }.to_json(*state)
end
puts JSON.pretty_generate([Point.new(1, 2)]), JSON.generate([1..2, 3r])
p JSON("[1]"), JSON([1]), JSON.load("null"), JSON.load(nil)
