ARGV.replace([File.join(__dir__, "support/deferred.rb")] * 2)
p gets, ARGF.lineno, ARGF.each_line.count, gets, ARGV
