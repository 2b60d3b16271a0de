# frozen_string_literal: true

# Strings and arrays sort as their comparisons say.
random = Random.new(1)
text = lambda do
  ['', 'shared start ', 'é'].sample(random:) + Array.new(random.rand(10)) { ["\0", 'a', '€'].sample(random:) }.join
end
kinds = {
  texts: text,
  floats: -> { [0.0, 1.5, -1.5, Float::INFINITY].sample(random:) },
  pairs: -> { [random.rand(3), text.call].first(random.rand(3)) },
  mixed: -> { [[1, 2.5, 2**70].sample(random:), text.call] }
}
kinds.each do |name, make|
  keys = Array.new(90) { make.call }
  expected = keys.sort { |a, b| a <=> b }
  p [name, keys.sort == expected, keys.sort_by(&:itself) == expected]
end

begin
  [[1, nil], [1, 2]].sort
rescue ArgumentError => e
  p e.message
end
