module Gem
  # Numbers and words between dots. A word makes it a prerelease, which comes before its release.
  class Version
    include Comparable

    VERSION_PATTERN = '[0-9]+(?>\.[0-9a-zA-Z]+)*(-[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?'.freeze
    ANCHORED_VERSION_PATTERN = /\A\s*(#{VERSION_PATTERN})?\s*\z/

    def self.correct?(text) = ANCHORED_VERSION_PATTERN.match?(text.to_s)
    def self.create(value) = value.nil? || self === value ? value : new(value)

    def initialize(text)
      raise ArgumentError, "Malformed version number string #{text}" unless Version.correct?(text)

      text = text.to_s.strip
      @version = (text.empty? ? "0" : text.gsub("-", ".pre.")).freeze
    end

    def version = @version
    alias to_s version
    def inspect = "#<Gem::Version #{version.inspect}>"
    def segments = version.scan(/\d+|[a-z]+/i).map { |part| part.match?(/\d/) ? part.to_i : part }
    def prerelease? = version.match?(/[a-z]/i)
    def release = prerelease? ? self.class.new(numbers.join(".")) : self
    def eql?(other) = Version === other && version == other.version
    def hash = canonical_segments.hash
    def approximate_recommendation = "~> #{[*numbers, 0].first(2).join(".")}#{".a" if prerelease?}"

    def bump
      *kept, last = numbers.size > 1 ? numbers[...-1] : numbers
      self.class.new([*kept, last + 1].join("."))
    end

    # Without the zeros that end the numbers or the prerelease part.
    def canonical_segments
      first, *rest = numbers
      [first, *without_last_zeros(rest), *without_last_zeros(segments.drop(rest.size + 1))]
    end

    def <=>(other)
      other = Version.new(other) if String === other && Version.correct?(other)
      return unless Version === other

      own, theirs = canonical_segments, other.canonical_segments
      [own.size, theirs.size].max.times do |index|
        left, right = own[index] || 0, theirs[index] || 0
        return (left <=> right) || (String === left ? -1 : 1) unless left == right
      end
      0
    end

    private

    def numbers = segments.take_while { |part| Integer === part }
    def without_last_zeros(parts) = parts.reverse.drop_while { |part| part == 0 }.reverse
  end
end
