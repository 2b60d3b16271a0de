require "tmpdir"

# Lines and separators that cross the ends of what is read at a time.
Dir.mktmpdir do |directory|
  path = File.join(directory, "lines.txt")
  File.write(path, "#{[10, 65_521, 200_000, 0, 65_533, 3].map { |length| "x" * length }.join("<->")}é")
  File.open(path, encoding: "UTF-8") do |file|
    p [file.gets("<->").bytesize, file.pos] until file.eof?
    file.rewind
    p file.read(5), file.gets(nil, 70_000).bytesize, file.pos, file.read.bytesize
  end
end
