# Whatever uses a file sees the small writes that came before.
require "tmpdir"

Dir.mktmpdir do |folder|
  path = File.join(folder, "notes")
  File.open(path, "w+") do |file|
    file << "one\n"
    p file.pos, file.size
    file.puts "two"
    file.rewind
    p file.gets
    file.write "TWO\n"
    file.flush
    p File.read(path)
    file.write "three\n"
    file.sync = true
    file.write "four\n"
    p File.read(path)
  end
  File.open(path, "a") { |file| 700.times { file.puts "line #{it} #{"x" * (it == 300 ? 20_000 : 30)}" } }
  p File.size(path), File.readlines(path).last
end
