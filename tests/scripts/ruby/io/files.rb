require "tmpdir"
require "tempfile"
require "fileutils"
require "pathname"
require_relative "../support/failure"

Dir.mktmpdir do |root|
  Dir.chdir(root) do
    FileUtils.mkdir_p("a/b")
    File.write("a/b/one.txt", "first\nsecond\n")
    File.open("a/b/one.txt", "a") { |file| file.puts "third" }
    File.open("a/b/one.txt", "r+") do |file|
      p file.gets(chomp: true), file.pos, file.read(3), file.lineno
      file.write("OND")
      file.rewind
      p file.readlines, file.eof?
    end
    File.binwrite("marked.txt", "\xEF\xBB\xBFcaf\xC3\xA9")
    p File.read("marked.txt", encoding: "bom|utf-8"), File.read("marked.txt", encoding: "ISO-8859-1:UTF-8").size

    FileUtils.cp_r("a", "c")
    FileUtils.mv("c/b/one.txt", "c/two.md")
    File.symlink("c/two.md", "link")
    p Dir.glob("**/*.{txt,md}"), Dir.children(".").sort, File.size("link")
    p File.lstat("link").symlink?, Pathname("c").children.sort
    failure { File.read("none") }
    failure { Dir.rmdir("a") }
    failure { File.open("link") { |file| file.write("x") } }
    FileUtils.rm_rf("a")
    p File.exist?("a")
  end
end

path = Tempfile.create(["note", ".txt"]) { |file| file.path }
p File.extname(path), File.exist?(path)

reader, writer = IO.pipe
Thread.new { writer.puts("through") || writer.close }
p reader.read
