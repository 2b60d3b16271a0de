"key=value!" =~ /(\w+)=(\w+)/
p $~[0], $1, $2, $3, $`, $', $&, $+, Regexp.last_match(1)
if /(?<year>\d{4})-(?<month>\d\d)/ =~ "on 2024-05"
  p year, month
end
p "a1b2".gsub(/\d/) { ($&.to_i * 2).to_s }
"x" =~ /y/
p $~
