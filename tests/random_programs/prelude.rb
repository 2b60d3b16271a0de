LIMIT = 2**70
$scale = 3

class Square
  attr_accessor :size

  def initialize(size) = @size = size
  def measure(extra) = @size + extra
end

class Circle < Square
  def initialize(size)
    @turns = 2
    super
  end

  def measure(extra) = super * @turns
end

def clip(number) = number > -LIMIT && number < LIMIT ? number : 1
def check(number) = number > 1000 ? raise(ArgumentError, "too large") : number
def twice(number) = yield(clip(yield(number)))
def upto(count) = count.times { |n| yield n if n != 1 }

def redefine(kind, number)
  if kind.zero?
    $scale = number
  else
    Square.define_method(:measure) { |extra| @size - extra + number }
  end
end
