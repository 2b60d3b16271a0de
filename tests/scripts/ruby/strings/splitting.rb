p " a  b ".split, "a,b,,".split(","), "a,b,,".split(",", -1), "a,b,c".split(",", 2), "abc".split(""),
  "a1b".split(/(\d)/)
p "".split(","), " a b c".split(" ", 2), "a\nb\n".lines, "a\r\nb".lines(chomp: true), "añb".chars, "é".bytes
p "a=b=c".partition("="), "a=b=c".rpartition(/=/), "abc".partition("x"), "a b".each_char.with_index.to_a
p [1, [2, [nil, :a]], "b"].join("-"), [1, 2] * ","
