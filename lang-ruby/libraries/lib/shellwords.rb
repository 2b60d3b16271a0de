module Shellwords
  PIECE = /\G(?:
    (?<space>\s+) | (?<bare>[^\s\\'"]+) | '(?<single>[^']*)' | "(?<double>(?:[^"\\]|\\.)*)" |
    \\(?<escaped>.?) | (?<stray>.)
  )/mx
  private_constant :PIECE

  module_function

  def shellsplit(line)
    raise ArgumentError, "Nul character at #{line.index("\0")}: #{line.inspect}" if line.include?("\0")

    words = [nil]
    line.scan(PIECE) do |space, bare, single, double, escaped, stray|
      if stray
        raise ArgumentError, "Unmatched quote at #{$~.begin(0)}: #{"..." if $~.begin(0) > 0}#{line[$~.begin(0)..]}"
      end
      next words << nil if space

      piece = bare || single || double&.gsub(/\\([$`"\\\n])/, '\1') || (escaped.empty? ? "\\" : escaped)
      words[-1] = "#{words[-1]}#{piece}"
    end
    words.compact
  end

  def shellescape(word)
    word = word.to_s
    raise ArgumentError, "NUL character" if word.include?("\0")

    word.empty? ? +"''" : word.gsub(%r{[^\w\-.,:+/@]}) { |character| character == "\n" ? "'\n'" : "\\#{character}" }
  end

  def shelljoin(words) = words.map { |word| Shellwords.shellescape(word) }.join(" ")

  alias shellwords shellsplit
  module_function :shellwords

  class << self
    alias split shellsplit
    alias escape shellescape
    alias join shelljoin
  end
end

class String
  def shellsplit = Shellwords.split(self)
  def shellescape = Shellwords.escape(self)
end

class Array
  def shelljoin = Shellwords.join(self)
end
