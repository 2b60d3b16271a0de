require_relative "../support/failure"

class Wrapped
  def method_missing(name, *) = name == :to_ary ? [1, 2] : super
end

class Refusing
  def to_ary = [3, 4]
  def respond_to?(name, *) = name != :to_ary && super
end
a, b = Wrapped.new
c, d = Refusing.new
p a, b, c.class, d, [[Wrapped.new]].flatten
p [5, 6][Class.new { def to_int = 1 }.new], "a" + Class.new { def to_str = "b" }.new
failure { [1] + Class.new { def self.name = "Odd"; def to_ary = 1 }.then { Odd = _1 }.new }
