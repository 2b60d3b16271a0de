require_relative "../support/failure"

m = /(?<word>\w+) (?<n>\d+)?/.match("é abc 12!")
p m, m[:word], m[2], m.pre_match, m.post_match, m.captures, m.named_captures, m.offset(1), m.begin(0)
p "a1b22".scan(/\d+/), "a1b2".scan(/(\w)(\d)/), "abc".sub(/b/, '[\0]'), "ab".gsub(/(a)(b)/, '\2\1\\\\'),
  "abc".gsub("", "-")
p "cat".gsub(/[aeiou]/, "a" => "4"), "a.b".gsub(".", "!"), "ab".gsub(/(?<x>a)/, '<\k<x>>'), "a".dup.gsub!(/z/, "")
p "é" =~ /\w/, "aé" =~ /\p{Alpha}$/, "A\nb".match?(/a.B/mi), "x" !~ /y/, "ab" =~ /\u{62}/, "a-" =~ /[^\w\s]/
p Regexp.escape("a.b*c d"), Regexp.union("a.", /b/i), Regexp.new("a", "i"), /a/.source, /a/i.to_s, %w[ab cd].grep(/c/)
failure { Regexp.new("(") }
