p "hello World".capitalize, "Straße".upcase, "ÀB".downcase, "aB".swapcase, " a \n".strip, "a\r\n".chomp, "abc".chop
p "a".center(6, "xy"), "a".ljust(3), "é".rjust(3, "."), "ab" * 2, "hello".tr("el", "ip"), "hello".tr("^l", "*")
p "hello".delete("l-o"), "aaabbb".squeeze("a"), "hello".count("lo"), "hello".tr_s("l", "r"), "ab".delete_prefix("a")
p %w[a z az Zz a9 1.9 -9].map(&:succ), ("a".."e").to_a, ("y".."ab").to_a, "a".upcase!, "A".upcase!, "a".casecmp?("A")
p "a\e\#{}\"\u200b\x7f".inspect, "é\n".dump, :"a=".inspect, :"a-b".inspect, :[].inspect, { "a b": 1, ok?: 2, "+": 3 }
