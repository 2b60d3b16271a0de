module Digest
  def self.hexencode(bytes) = Kernel.__to_str(bytes).unpack1("H*")

  # What follows from `update`, `finish` and `reset`.
  module Instance
    def update(_text) = raise("#{self.class} does not implement update()")
    alias << update
    def reset = raise("#{self.class} does not implement reset()")
    def block_length = raise("#{self.class} does not implement block_length()")
    def digest_length = digest.bytesize
    def length = digest_length
    alias size length
    def new = dup.reset
    def digest(*text) = text.empty? ? dup.__send__(:finish) : reset.update(*text).digest!
    def digest! = finish.tap { reset }
    def hexdigest(*text) = Digest.hexencode(digest(*text))
    def hexdigest! = Digest.hexencode(digest!)
    def base64digest(*text) = [digest(*text.compact)].pack("m0")
    def base64digest! = [digest!].pack("m0")
    def to_s = hexdigest
    def inspect = "#<#{self.class}: #{hexdigest}>"
    def ==(other) = Instance === other ? digest == other.digest : hexdigest == Kernel.__try_str(other)

    def file(path)
      File.open(path, "rb") { |file| update(file.read(1 << 16)) until file.eof? }
      self
    end

    private

    def finish = raise("#{self.class} does not implement finish()")
  end

  class Class
    include Instance

    def self.digest(text, *args) = new(*args).digest(Kernel.__to_str(text))
    def self.hexdigest(...) = Digest.hexencode(digest(...))
    def self.base64digest(...) = [digest(...)].pack("m0")
    def self.file(path, *args) = new(*args).file(path)
  end

  class Base < Class
    def initialize = reset
    def block_length = Digest.__block_length(@state)

    def reset
      @state = Digest.__start(algorithm)
      self
    end

    def update(text)
      @state = Digest.__updated(@state, text)
      self
    end
    alias << update

    private

    def finish = Digest.__finish(@state)
  end

  { MD5: "md5", SHA1: "sha1", SHA256: "sha256", SHA384: "sha384", SHA512: "sha512" }.each do |name, algorithm|
    const_set(name, ::Class.new(Base) { private define_method(:algorithm) { algorithm } })
  end

  class SHA2 < Base
    def initialize(bits = 256)
      raise ArgumentError, "unsupported bit length: #{bits.inspect}" unless [256, 384, 512].include?(bits)

      @bits = bits
      super()
    end

    def inspect = "#<#{self.class}:#{@bits} #{hexdigest}>"

    private

    def algorithm = "sha#{@bits}"
  end
end

def Digest(name) = Digest.const_get(name)
