# Sites that see more Method objects and more names than they have rules for.
machine = Class.new do
  16.times { |n| define_method(:"op#{n}") { |x = 1| x * n } }
  private def hidden(x) = -x
end.new

methods = Array.new(16) { |n| machine.method(:"op#{n}") } + [5.method(:+), [7, 8, 9].method(:[])]
p(Array.new(3) { methods.sum { |method| method.call(2) } })

calls = Array.new(16) { |n| n.even? ? [:"op#{n}"] : [:"op#{n}", 3] } + [[:hidden, 4]]
p(Array.new(3) { calls.sum { |call| machine.send(*call) } })
p(calls.map do |call|
  machine.public_send(*call)
rescue NoMethodError
  :refused
end)

text = +"abc"
shared = (text * 100).then { |long| [long, long[1..]] }
[200, 65].each do |byte|
  text.setbyte(1, byte)
  p [text, text.ascii_only?, text.valid_encoding?]
end
shared[0].setbyte(1, 90)
p(shared.map { |each| each[0, 3] })
