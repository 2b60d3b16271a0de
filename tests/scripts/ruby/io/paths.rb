require_relative "../support/failure"

p File.join("a/", "/b", "c"), File.basename("/a/b.rb", ".*"), File.dirname("/a/b/c"), File.dirname("a"),
  File.dirname("/a")
p File.extname("a.tar.gz"), File.extname(".profile"), File.expand_path("../c", "/a/b"), File.split("a/b")
p File.exist?(__FILE__), File.directory?(__dir__), File.readlines(__FILE__, chomp: true).first
File.open(__FILE__) { |file| p file.read(3), file.pos, file.gets, file.eof?, file.rewind, file.getc }
failure { File.read("/no/such/file") }
