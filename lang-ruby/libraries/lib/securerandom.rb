require "random/formatter"

module SecureRandom
  extend Random::Formatter

  def self.bytes(count) = Random.urandom(count)
  def self.gen_random(count) = bytes(count)
end
