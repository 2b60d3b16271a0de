require "strscan"
require "stringio"
require "forwardable"
require "json/ext"

class Lexer < StringScanner
  include Enumerable

  def each = (yield scan(/\w+/) || getch until eos?)
  def reset = raise("not called by the scanner")
  def size = :own

  def load(text)
    self.string = text
    @string = @pos = :own
    self
  end
end
lexer = Lexer.new("").load("ab c")
p lexer.check(/(a)(b)/), lexer.captures, lexer.to_a, lexer.instance_variables.sort

class Capture < StringIO
  def initialize
    super(+"")
    @string = @pos = @mode = :own
  end
end
p Capture.new.tap { |io| io.puts("a") }.string

class Both
  extend Forwardable
  extend SingleForwardable

  def self.items = [1, 2]
  def items = [3]
  single_delegate first: :items
  instance_delegate last: :items
  def_instance_delegator Math, :sqrt
  def_instance_delegator :self, :items, :list
  def_instance_delegators :items, :size, :__send__
end
p Both.first, Both.new.last, Both.new.sqrt(4), Both.new.list, Both.new.size, Both.respond_to?(:last)
