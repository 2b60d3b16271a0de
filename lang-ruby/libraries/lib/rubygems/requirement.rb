require "rubygems/version"

module Gem
  # Conditions on a Version, such as `"~> 1.2"`, which must all hold.
  class Requirement
    class BadRequirementError < ArgumentError; end

    PATTERN = /\A\s*(=|!=|>=?|<=?|~>)?\s*(#{Version::VERSION_PATTERN})\s*\z/

    attr_reader :requirements

    def self.default = new
    def self.create(*conditions) = conditions.size == 1 && self === conditions[0] ? conditions[0] : new(conditions)

    def self.parse(condition)
      return ["=", condition] if Version === condition

      found = PATTERN.match(condition.to_s) or raise BadRequirementError, "Illformed requirement [#{condition.inspect}]"
      [found[1] || "=", Version.new(found[2])]
    end

    def initialize(*conditions)
      conditions = conditions.flatten.compact.uniq
      @requirements = (conditions.empty? ? [">= 0"] : conditions).map { |condition| Requirement.parse(condition) }
    end

    def satisfied_by?(version)
      raise ArgumentError, "Need a Gem::Version: #{version.inspect}" unless Version === version

      requirements.all? do |operator, bound|
        next version >= bound && version.release < bound.bump if operator == "~>"

        version.public_send(operator == "=" ? "==" : operator, bound)
      end
    end
    alias === satisfied_by?
    alias =~ satisfied_by?

    def as_list = requirements.map { |condition| condition.join(" ") }
    def to_s = as_list.join(", ")
    def none? = as_list == [">= 0"]
    def exact? = requirements.map(&:first) == ["="]
    def prerelease? = requirements.any? { |_, bound| bound.prerelease? }
    def ==(other) = Requirement === other && as_list.sort == other.as_list.sort
    def hash = as_list.sort.hash
  end
end
