# An override may call the other methods of a core class, since those do not call it back.
class Escaped < String
  def concat(text) = super(text.gsub("<", "&lt;"))
  alias << concat
  def upcase = dup.tap(&:upcase!)
  def []=(*)
    raise "not by index"
  end
end
p Escaped.new("a") << "<", Escaped.new("a").upcase, Escaped.new("ab").insert(1, "-")

class Named < Hash
  def [](key) = super(key.to_s)
  def merge!(other) = replace(merge(other.transform_keys(&:to_s)) { |_, old, new| old + new })
  def delete_if(&) = tap { reject!(&) }
  def size = 99
  def default(key = nil) = "no #{key}"
end
table = Named["a", 1, "b", 2]
p table.values_at(:a, "a"), table.dig(:a), table.merge!(a: 5), table.delete_if { |_, value| value == 2 }
p table == { "a" => 6 }, { "a" => 6 } == table, table.select! { true }

class Sorted < Array
  def sort = dup.sort!
  def compact = dup.tap(&:compact!)
  def first(*) = :first
  def fetch(*) = :fetched
end
p Sorted[2, 1].sort, Sorted[1, nil].compact, Sorted[1, 2].take(1), Sorted[1].fetch_values(0)

class Shifted < Range
  def begin = 100
end
p Shifted.new(1, 3).cover?(2), Shifted.new(1, 3).size, Shifted.new(1, 3).to_s

class Stamp < Time
  def strftime(*) = "at #{iso8601}"
end
p Stamp.utc(2020).strftime("%F")

class Array
  def reject!(&) = delete_if(&)
end
p([1, 2].reject!(&:odd?))

require "bigdecimal"
BigDecimal.prepend(Module.new { def to_s(style = "F") = super })
p BigDecimal("1.25"), BigDecimal("1.25").to_s, Marshal.load(Marshal.dump(BigDecimal("1.25")))
