# What has one way for ASCII and another for the rest.
["", "Hello,  World", "hé  llo, Straße ǆ", "h\xE9  llo".b].each do |text|
  p [text.tr("a-y", "b-z"), text.tr("lol", "01"), text.tr("^l", "*"), text.tr("l", ""), text.tr_s("l", "L")]
  p [text.count("l"), text.count("^l"), text.count("a-z", "^o"), text.delete("l-o"), text.delete("^a-z")]
  p [text.squeeze, text.squeeze(" "), text.reverse, text.center(20, "ab"), text.rjust(18), text.sum]
  p [text.upcase, text.downcase, text.capitalize, text.swapcase]
  p(%i[strip! lstrip! rstrip! chomp! chop!].map { |name| " #{text}\n".public_send(name) })
  p(%i[strip! chomp!].map { |name| text.dup.public_send(name) })
  p([[0], [1, 2], [2..], [-3..-1], [/l+/], ["ll"], [99]].map { |where| text.dup.then { [it.slice!(*where), it] } })
end
p(%w[12 -12 +5 012 1_000 1e3 9223372036854775808 1. .5 -].map { [it.to_i, it.to_f, Integer(it, exception: false)] })
p "#{1}#{:a}#{:é}#{-2}#{2**70}", "#{1}".encoding, "#{"\xFF".b}#{:a}#{1}".encoding
