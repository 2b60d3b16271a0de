require_relative "../support/failure"

e = [1, 2].each
p e, e.size, e.next, e.peek, e.next
failure { e.next }
fibonacci = Enumerator.new do |out|
  a, b = 0, 1
  loop { out << a; a, b = b, a + b }
end
p fibonacci.take(6), fibonacci.lazy.select(&:even?).map { _1 * 2 }.first(3), fibonacci.each_slice(2).first(2)
p %w[a b].each.with_index(1).to_a, %w[a b].map.with_index { |s, i| s * i }, Enumerator.produce(1) { _1 * 2 }.take(4)
p (1..Float::INFINITY).lazy.reject(&:odd?).take_while { _1 < 7 }.to_a, (1..).lazy.drop(2).take(2).force
p ([1].each + [2]).to_a, [4, 5].select.with_index { |_, i| i > 0 }, 3.times.with_object([]).to_a
