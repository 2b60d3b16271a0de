require "stringio"
require "tmpdir"

Dir.mktmpdir do |folder|
  source = File.join(folder, "source")
  File.write(source, "0123456789" * 20_000)
  p IO.copy_stream(source, File.join(folder, "copy")), File.size(File.join(folder, "copy"))

  File.open(source) do |file|
    output = StringIO.new
    p IO.copy_stream(file, output, 4, 3), output.string, file.pos
    p IO.copy_stream(file, output, 2), output.string, file.pos
  end

  sink = Class.new do
    attr_reader :text

    def write(piece) = (@text = "#{@text}#{piece}").then { piece.bytesize }
  end.new
  p IO.copy_stream(StringIO.new("abcdef"), sink, 5), sink.text
end
