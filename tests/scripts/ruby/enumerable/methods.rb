class Digits
  include Enumerable
  def each
    return to_enum unless block_given?

    [3, 1, 4, 1, 5].each { |digit| yield digit }
  end
end
d = Digits.new
p d.map { _1 * 2 }, d.select(&:odd?), d.reject(&:odd?), d.find(&:even?), d.first(2), d.include?(4), d.count(1), d.sort
p d.inject(:+), d.reduce(1) { |a, b| a * b }, d.sum, d.uniq, d.tally, d.partition(&:odd?), d.group_by(&:odd?), d.min(2)
p d.each_slice(2).to_a, d.each_cons(4).to_a, d.zip(1.., %w[a]), d.take_while(&:odd?), d.drop_while(&:odd?), d.drop(3)
p d.chunk_while { _1 < _2 }.to_a, d.chunk(&:odd?).to_a, d.flat_map { [_1, 0] }, d.each_with_index.to_a, d.grep(2..4)
p d.all?(Integer), d.any?(&:zero?), d.none?, d.one?(4), d.cycle.first(7), d.find_index(4), d.to_set, d.to_h { [_1, 0] }
