require "tmpdir"

Dir.mktmpdir do |directory|
  directory = File.realpath(directory)
  Dir.mkdir("#{directory}/inner")
  %w[part inner/part other].each { |name| File.write("#{directory}/#{name}.rb", "puts '#{name}'") }
  $LOAD_PATH.unshift(directory)
  p require("inner/part"), require("part"), require("part"), require("#{directory}/part.rb")
  $LOADED_FEATURES.delete("#{directory}/part.rb")
  p require("part"), require("inner/part")
  $LOADED_FEATURES[-1] = "#{directory}/other.rb"
  p require("other")
end
