# Some methods pass the values of one `yield` on as they came, and others as one Array.
class Pairs
  include Enumerable

  def each
    yield 1, 2
    yield [3, 4]
    yield 5
  end
end

%i[any? all? none? one? count find_index take_while flat_map filter_map map uniq
   select reject find drop_while partition group_by min_by sum].each do |name|
  [true, false].each do |answer|
    seen = []
    result = Pairs.new.public_send(name) do |first|
      seen << first
      %i[min_by sum].include?(name) ? 0 : answer
    end
    p [name, seen, result]
  end
end
p Pairs.new.one?([1, 2]), Pairs.new.find_index([1, 2])
p Pairs.new.lazy.take_while { |first| first == 1 }.to_a
p Pairs.new.lazy.flat_map { |first| [first] }.to_a
