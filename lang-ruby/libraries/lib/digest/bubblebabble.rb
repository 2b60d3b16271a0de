require "digest"

module Digest
  # Antti Huima's encoding of bytes as syllables, each of which carries a running checksum.
  def self.bubblebabble(bytes)
    vowels = "aeiouy"
    consonants = "bcdfghklmnprstvzx"
    checksum = 1
    pairs = Kernel.__to_str(bytes).bytes.each_slice(2).to_a
    pairs << [] unless pairs.last&.size == 1
    syllables = pairs.map do |first, second|
      next "#{vowels[checksum % 6]}x#{vowels[checksum / 6]}" unless first

      opening, closing = vowels[((first >> 6) + checksum) % 6], vowels[((first & 3) + (checksum / 6)) % 6]
      text = opening + consonants[(first >> 2) & 15] + closing
      next text unless second

      checksum = ((checksum * 5) + (first * 7) + second) % 36
      "#{text}#{consonants[second >> 4]}-#{consonants[second & 15]}"
    end
    "x#{syllables.join}x".b
  end

  class Class
    def self.bubblebabble(...) = Digest.bubblebabble(digest(...))
  end

  module Instance
    def bubblebabble = Digest.bubblebabble(digest)
  end
end
