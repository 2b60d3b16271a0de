# Indexing documents, ranking them for queries, correcting spelling and wrapping the results.
scale = Integer(ARGV.fetch(0, 1))

random = Random.new(1)
syllables = %w[ka lo mi ne ru sa té vo zu an er in]
vocabulary = Array.new(800) { Array.new(random.rand(2..4)) { syllables.sample(random:) }.join }
documents = Array.new(300 * scale) do
  sentences = Array.new(6) { Array.new(12) { vocabulary[random.rand(1..800) * random.rand(800) / 800] }.join(" ") }
  sentences.map { |sentence| "#{sentence.capitalize}." }.join(" ")
end

def terms(text) = text.downcase.scan(/[[:alpha:]]+/).map { |word| word.sub(/(?:er|in)\z/, "") }
def wrap(text, width) = text.gsub(/(.{1,#{width}})(?:\s+|\z)/, "\\1\n").lines.map(&:rstrip)

def distance(from, to)
  from.each_char.with_index(1).inject((0..to.size).to_a) do |above, (letter, row)|
    to.each_char.with_index.with_object([row]) do |(other, column), costs|
      costs << [costs.last + 1, above[column + 1] + 1, above[column] + (letter == other ? 0 : 1)].min
    end
  end.last
end

index = Hash.new { |table, term| table[term] = {} }
documents.each_with_index { |text, id| terms(text).tally.each { |term, count| index[term][id] = count } }

results = vocabulary.first(8).map do |query|
  misspelt = "#{query.chop}x"
  term = index.keys.select { |known| known[0] == misspelt[0] }.min_by { |known| [distance(misspelt, known), known] }
  weight = Math.log(documents.size.fdiv(index[term].size))
  ranked = index[term].map { |id, count| [-(count * weight).round(3), id] }.sort.first(5)
  ranked.flat_map { |_, id| wrap(documents[id].gsub(/\b#{term}\b/i) { |word| "*#{word}*" }, 40) }
end
puts "#{index.size} #{results.sum(&:size)} #{results.join.sum}"
