require_relative "../support/failure"

s = "héllo wörld"
p s[1], s[-1], s[1, 3], s[6..], s[..-7], s[11, 1], s[12, 1], s[20], s[/w(.)/, 1], s["llo"], s.size, s.bytesize
p s.index("l"), s.index("l", 4), s.rindex("l"), s.index(/ö/), s.byteslice(0, 3), s.start_with?("hé"),
  s.end_with?("x", "ld")
s[0] = "J"
s[/w.r/] = "bo"
s[-2..] = "!"
p s, s.insert(1, "-"), s.slice!(0, 2), s, s.prepend(">"), s.concat("a", 98), s.reverse
failure { s[99] = "x" }
failure { s + 1 }
