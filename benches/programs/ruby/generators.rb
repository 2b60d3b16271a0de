# Enumerators: chained, lazy, and stepped from outside.
scale = Integer(ARGV.fetch(0, 1))
count = 50_000 * scale

numbers = Enumerator.new do |out|
  number = 1
  loop { out << (number = number * 48_271 % 2_147_483_647) }
end
total = numbers.lazy.map { |n| n % 1000 }.select(&:even?).reject { |n| (n % 3).zero? }.first(count).sum
count.times { total += numbers.next % 10 }
total += numbers.take(count).each_slice(4).map.with_index { |group, index| group.max % (index + 1) }.sum
total += Enumerator.produce(1) { |n| n + 2 }.each_cons(2).take(count).size
puts total
