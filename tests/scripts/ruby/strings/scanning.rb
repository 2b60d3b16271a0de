# A pattern that is often matched at one place gets a form of its own for that.
require "strscan"

patterns = [/\d+ # digits/x, /(?i)a|b/, /\Ac|^d/, /(?<=e)f(g)?/, /\s+/, /./m]
scanner = StringScanner.new("12Ab cd\nefgé" * 600)
counts = Hash.new(0)
counts[[patterns.index { scanner.scan(it) }, scanner.matched, scanner[1]]] += 1 until scanner.eos?
p counts

# A long text is searched in pieces, which end at bytes that the pattern cannot consume.
random = Random.new(2)
words = ["ab@cd.ef", "straße", "STRASSE", "12", "é", "\n", "\n\n", " ", "  ", "\"q r\"", "x" * 70, ".", "-"]
text = Array.new(2500) { words.sample(random:) }.join
[/\w+@\w+\.\w+/, /\s+\d/, /^x+$/, /\d+\Z/, /\w+\z/, /\b[a-z]*\d\b/, /.+\d$/, /"[^"]*"/, /(?i)[a-z]+ß/, /(?m:x.{0,3}\d)/,
 /x*(?=\.)/, /(?<=é)\w*-/, /(\w)\1\d/, /\w+ \x20 # space/x].each do |pattern|
  p(Array.new(2) { text.gsub(pattern) { "<#{it.size}>" }.sum }.uniq)
end
