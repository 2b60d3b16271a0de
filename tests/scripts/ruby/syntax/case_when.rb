def kind(value)
  case value
  when nil, false then :nothing
  when 1..3 then :small
  when *[10, 20] then :round
  when /\Aa(.)/ then $1
  when String, Symbol then :text
  when ->(v) { v.respond_to?(:each) } then :many
  else :other
  end
end
p [nil, 2, 20, "ab", :z, [], 7].map { |value| kind(value) }
p(case when false then 1 when 2 > 1 then 2 end)
