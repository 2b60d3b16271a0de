require "optparse"
require_relative "../support/failure"

found = {}
parser = OptionParser.new("Usage: tool [options] FILE") do |options|
  options.separator "Options:"
  options.on("-v", "--[no-]verbose", "Say more")
  options.on("-n", "--count N", Integer, "How many", "at most")
  options.on("--level [LEVEL]", %i[low high], "How hard")
  options.on("-t", "--tags A,B", Array)
  options.on("--ratio=R", Float) { |ratio| ratio * 2 }
  options.on_tail("-h", "--help", "Show this")
end
puts parser.help
p parser.parse(%w[-vn3 a --lev hi --tags x,y --ratio=1.5 b -- -c], into: found), found
p parser.order(%w[--no-verbose stop -v], into: found), found[:verbose]
[%w[--nope], %w[-n], %w[-n x], %w[--level medium], %w[--verbose=1]].each { |words| failure { parser.parse(words) } }
