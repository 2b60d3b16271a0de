require "fileutils"

class Dir
  def self.tmpdir
    choices = [*ENV.values_at("TMPDIR", "TMP", "TEMP"), "/tmp", "."].compact
    found = choices.find { |path| File.directory?(path) && File.writable?(path) }
    found ? File.expand_path(found) : raise(ArgumentError, "could not find a temporary directory")
  end

  def self.mktmpdir(affixes = nil, parent = nil, **)
    path = Tmpname.create(affixes || "d", parent) { |candidate| mkdir(candidate, 0o700) }
    return path unless block_given?

    begin
      yield path.dup
    ensure
      FileUtils.remove_entry(path)
    end
  end

  module Tmpname
    # Yields fresh paths until the block can make one of them, and returns that.
    def self.create(affixes, parent = nil, **)
      prefix, suffix = Array(affixes).map { |affix| Kernel.__to_str(affix).delete("^a-zA-Z0-9,._~-") }
      name = "#{prefix}#{Time.now.strftime("%Y%m%d")}-#{Random.urandom(8).unpack1("Q").to_s(36)}#{suffix}"
      File.join(parent || Dir.tmpdir, name).tap { |path| yield path }
    rescue Errno::EEXIST
      retry
    end
  end
end
