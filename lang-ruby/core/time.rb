# A moment. It has no calendar yet.
class Time
  def self.now = __new(Process.__nanoseconds(false))
  def self.new = now
  def self.at(seconds) = __new((seconds.to_r * 1_000_000_000).floor)

  def initialize(nanoseconds)
    @__nanoseconds = nanoseconds
  end

  def to_r = Rational(@__nanoseconds, 1_000_000_000)
  def to_f = to_r.to_f
  def to_i = to_r.floor
  def nsec = @__nanoseconds % 1_000_000_000
  def usec = nsec / 1000
  def +(other) = Time.at(to_r + other.to_r)
  def -(other) = Time === other ? (to_r - other.to_r).to_f : Time.at(to_r - other.to_r)
  def <=>(other) = (to_r <=> other.to_r if Time === other)
  def eql?(other) = self == other
  def hash = @__nanoseconds.hash
end
