require_relative "../support/failure"

Version = Struct.new(:n) do
  include Comparable
  def <=>(other) = other.is_a?(Version) ? n <=> other.n : nil
end
low, high = Version.new(1), Version.new(2)
p low < high, low >= high, low.between?(low, high), high.clamp(low, low), [high, low].min, "b".clamp("c"..)
failure { low < 1 }
