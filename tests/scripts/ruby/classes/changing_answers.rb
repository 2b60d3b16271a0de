# What a site has answered must change when the classes do.
class Counter
  @@count = 0
  def self.bump = @@count += 1
  def known = [defined?(@value), defined?(Later)]
  def learn = @value = 1
end
counter = Counter.new
p Array.new(4) { Counter.bump }, counter.known
counter.learn
Later = 1
p counter.known
Object.send(:remove_const, :Later)
Counter.class_variable_set(:@@count, 10)
p counter.known, Counter.bump
Counter.freeze
p((Counter.bump rescue $!.class))

class Note
  attr_reader :text, :copied

  def initialize = @text = "a"
end
copy = ->(it) { [it.dup, it.clone] }
note = Note.new
p copy.call(note).map { [it.text.equal?(note.text), it.copied] }
Note.define_method(:initialize_copy) { |_| @copied = true }
p copy.call(note).map(&:copied), copy.call(note.freeze).map(&:frozen?)
p copy.call(Hash.new(5)).map { it[:x] }, copy.call(Class.new(Array).new([1])).map { it.instance_of?(Array) }

Pair = Struct.new(:left, :right)
Size = Data.define(:width, :height)
p Pair.new(1), Pair.new(right: 2), Size.new(1, 2).with(height: 3), (Size.new(1, 2).with(depth: 3) rescue $!.message)
p([:left, 1, -2, "right", :other, 2].map { |key| Pair.new(1, 2)[key] rescue $!.class })
p Pair.new(1, 2) == Pair.new(1.0, 2), Pair.new(1, 2).eql?(Pair.new(1.0, 2)), { Size.new(1, [2]) => 1 }[Size.new(1, [2])]
