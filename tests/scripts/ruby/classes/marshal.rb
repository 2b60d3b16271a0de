require_relative "../support/failure"

Point = Struct.new(:x, :y)
class Node
  attr_accessor :link
end

class Packed
  attr_reader :n

  def marshal_dump = [7]
  def marshal_load(data) = @n = data[0]
end
shared = "é"
values = [nil, true, 0, 122, 123, -124, -257, 2**30, -(2**70), 1.5, :a, :a, shared, shared, "\xff".b, 1..2, 2/3r]
values += [{ a: [1] }, Hash.new(5), Point.new(1, 2), String, /a/i]
p Marshal.dump(values), Marshal.load(Marshal.dump(values)) == values, Marshal.load(Marshal.dump(Set[1]))
node = Node.new
node.link = node
copy = Marshal.load(Marshal.dump(node))
p copy.link.equal?(copy), Marshal.load(Marshal.dump(Packed.new)).n
failure { Marshal.dump(proc {}) }
failure { Marshal.load("\x04\x08[\x07i") }
class Stack < Array; end
class Label < String; end
marked = "b".dup.tap { it.instance_variable_set(:@c, it) }
mixed = [Stack[1, 2], Label.new("a"), Array.new(300) { Point.new(it, node) }, marked]
stack, label, points, text = Marshal.load(Marshal.dump(mixed))
is_cyclic = text.instance_variable_get(:@c).equal?(text)
p [stack, stack.class, label, label.class, points.sum(&:x), points.map(&:y).uniq.size, is_cyclic]
failure { Marshal.load("\x04\x08S:\x0aPoint\x07:\x06xi\x06:\x06zi\x07") }
