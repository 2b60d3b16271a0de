class NilClass
  TEXT_ = :"".name

  def to_s = TEXT_
  def to_a = []
  def to_h = {}
  def to_i = 0
  def to_f = 0.0
  def to_r = Rational(0)
  def to_c = Complex(0)
  def rationalize(_tolerance = nil) = to_r
  def inspect = "nil"
  def =~(_other) = nil
  def &(_other) = false
  def |(other) = other ? true : false
  alias ^ |
end

class TrueClass
  def to_s = :true.name
  alias inspect to_s
  def &(other) = other ? true : false
  def |(_other) = true
  def ^(other) = other ? false : true
end

class FalseClass
  def to_s = :false.name
  alias inspect to_s
  def &(_other) = false
  def |(other) = other ? true : false
  alias ^ |
end
