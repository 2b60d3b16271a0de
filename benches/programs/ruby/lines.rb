# Writing and reading a file line by line, and the same in memory.
require "stringio"
require "tmpdir"

scale = Integer(ARGV.fetch(0, 1))

total = 0
Dir.mktmpdir do |folder|
  path = File.join(folder, "table.tsv")
  File.open(path, "w") { |file| (50_000 * scale).times { |i| file.puts "#{i}\tname#{i % 100}\t#{i % 7}" } }
  File.foreach(path) { |line| total += line.chomp.split("\t").last.to_i }
  File.open(path) { |file| total += file.gets.size until file.eof? }
  total += File.readlines(path, chomp: true).size

  copy = StringIO.new
  StringIO.new(File.read(path)).each_line { |line| copy << line.upcase }
  total += copy.string.size
end
puts total
