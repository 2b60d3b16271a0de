require_relative "../support/failure"

module Outer
  X = 1
  HIDDEN = 2
  private_constant :HIDDEN
  class Inner
    Y = X + HIDDEN
    def self.nesting = Module.nesting
    def self.const_missing(name) = "no #{name}"

    class << self
      def y = Y
    end
  end
end
class Outer::Other < Outer::Inner
  def y = Y
end
p Outer::Inner::Y, Outer::Other.new.y, Outer::Inner.y, Outer::Inner.nesting, Outer::Inner::Z, Outer.constants.sort
p Object.const_get("Outer::Inner::Y"), Outer.const_defined?(:X), Outer.const_set(:W, 5), ::Outer::W
failure { Outer::HIDDEN }
failure { Outer::Nope }
failure { Outer::String }
failure { Outer.const_get(:lower) }
