# Long strings share their bytes. Random changes to some must agree with the same changes to Arrays of characters.
random = Random.new(7)
[%w[a b c], %w[a é 語 🙂]].each do |letters|
  word = ->(size) { Array.new(size) { letters[random.rand(letters.size)] } }
  models = Array.new(4) { word.call(400) }
  texts = models.map(&:join)
  300.times do |step|
    to, from, count = random.rand(4), random.rand(4), random.rand(9)
    at, more = random.rand(models[to].size + 1), word.call(count)
    case random.rand(10)
    when 0 then texts[to], models[to] = texts[from].dup, models[from].dup
    when 1 then texts[to], models[to] = texts[from][count..], models[from][count..]
    when 2 then texts[to], models[to] = texts[from][0...-1 - count], models[from][0...-1 - count]
    when 3 then texts[to], models[to] = texts[from] + more.join, models[from] + more
    when 4 then texts[to] << more.join and models[to].concat(more)
    when 5 then texts[to].chop! and models[to].pop
    when 6 then texts[to].slice!(0, count) and models[to].shift(count)
    when 7 then texts[to][at, 2] = more.join and models[to][at, 2] = more
    when 8 then texts[to].replace(texts[from]) and models[to].replace(models[from])
    else texts[to].prepend(more.join) and models[to].unshift(*more)
    end
    texts.zip(models) do |text, model|
      spot = random.rand(model.size)
      seen = [text, text.size, text[spot], text.index(model[spot], spot), text.valid_encoding?]
      raise "step #{step}" unless seen == [model.join, model.size, model[spot], spot, true]
    end
  end
  p texts.map(&:sum)
end

text = "x" * 500 + "é"
found = text.match(/x{3}/)
text.setbyte(0, 33)
p found[0], found.post_match.size, text[0, 2]
p text.size, text.byteslice(0..-2).valid_encoding?, text[0..-2].ascii_only?
text << "\xC3"
p text.valid_encoding?
text << "\xA9"
p text.valid_encoding?, text.size, (text << text).size
