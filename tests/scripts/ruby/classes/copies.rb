require_relative "../support/failure"

class Note
  attr_accessor :lines

  def initialize_copy(other)
    super
    @lines = other.lines.dup
  end
end
note = Note.new
note.lines = [1]
def note.extra = 1
note.freeze
p note.dup.frozen?, note.clone.frozen?, note.clone(freeze: false).frozen?, note.dup.lines.equal?(note.lines)
p note.dup.respond_to?(:extra), note.clone.extra, note.singleton_methods
failure { "a".freeze << "b" }
failure { [1].freeze << 2 }
failure { { a: 1 }.freeze[:b] = 2 }
class Stack < Array
  def top = last
end
p Stack.new([1, 2]).top, Stack[1].dup.class, Stack[1].map(&:succ).class
