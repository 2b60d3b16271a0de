class Dir
  def self.exist?(path) = File.directory?(path)
  def self.home = ENV.fetch("HOME")
  def self.entries(path) = [".", "..", *children(path)]
  def self.each_child(path, &) = children(path).each(&)
  def self.empty?(path) = children(path).empty?
end
