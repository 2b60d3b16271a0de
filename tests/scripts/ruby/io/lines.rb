require "stringio"
require_relative "../support/failure"

text = "\none\ntwo\n\n\nthree"
File.open(File.join(__dir__, "support/paragraphs.txt")) { |file| p file.readlines(""), file.lineno }
io = StringIO.new(text)
p io.gets, io.gets(2), io.gets("w", chomp: true), io.gets(nil), io.gets, io.lineno
io.close_write
failure { io << "x" }
