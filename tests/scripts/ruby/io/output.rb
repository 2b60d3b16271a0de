puts nil, [1, [2, []]], "a\n", :b, 1.0
puts []
print 1, "a", nil, "\n"
printf("%03d\n", 7)
$stdout << "x" << 1 << "\n"
p
p p(1, 2)
recorder = Class.new { attr_reader :seen; def write(*parts) = (@seen ||= []).concat(parts) }.new
$stdout = recorder
print "hidden"
puts "too"
$stdout = STDOUT
p recorder.seen.join
