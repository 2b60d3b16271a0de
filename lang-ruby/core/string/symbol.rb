class Symbol
  def to_sym = self
  alias intern to_sym

  def [](...) = to_s.[](...)
  alias slice []
  def =~(other) = to_s =~ other
  def match(...) = to_s.match(...)
  def match?(...) = to_s.match?(...)
  def size = to_s.size
  alias length size
  def empty? = to_s.empty?
  def upcase(*options) = to_s.upcase(*options).to_sym
  def downcase(*options) = to_s.downcase(*options).to_sym
  def capitalize(*options) = to_s.capitalize(*options).to_sym
  def swapcase(*options) = to_s.swapcase(*options).to_sym
  def succ = to_s.succ.to_sym
  alias next succ
  def casecmp(other) = (to_s.casecmp(other.to_s) if Symbol === other)
  def casecmp?(other) = (to_s.casecmp?(other.to_s) if Symbol === other)
  def encoding = to_s.encoding
end
