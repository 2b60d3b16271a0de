require "json"

source = JSON.generate(Array.new(100) { |n| { "name" => "item #{n}" } })
p JSON.parse(source).last
source[-6, 2] = "xy"
source.chop! << ",1]"
p JSON.parse(source).last(2)
