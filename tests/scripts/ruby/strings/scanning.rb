# A pattern that is often matched at one place gets a form of its own for that.
require "strscan"

patterns = [/\d+ # digits/x, /(?i)a|b/, /\Ac|^d/, /(?<=e)f(g)?/, /\s+/, /./m]
scanner = StringScanner.new("12Ab cd\nefgé" * 600)
counts = Hash.new(0)
counts[[patterns.index { scanner.scan(it) }, scanner.matched, scanner[1]]] += 1 until scanner.eos?
p counts
