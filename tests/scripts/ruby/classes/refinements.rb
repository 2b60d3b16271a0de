require_relative "../support/failure"

module Shouting
  refine String do
    def shout = "#{upcase}#{mark}"
    def mark = "!"
    def size = super * 10
  end

  refine(Comparable) { def kind = :comparable }
end

def before = "a".size
p before, "a".respond_to?(:shout)

module Inner
  using Shouting
  def self.try = ["a".shout, "a".size, 1.kind, %w[a].map { _1.shout }]
end
p Inner.try
failure { "a".shout }
using Shouting
p "b".shout, before, "b".send(:shout), Shouting.refinements.map(&:target)
