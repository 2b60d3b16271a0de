# Ruby's objects. The first part has the same meaning in `python.py` and `host.rs`.

class Money
  include Comparable

  attr_accessor :cents, :label

  def initialize(cents)
    @cents = cents
    @label = "cash"
  end

  def add(cents, times: 1) = @cents += cents * times
  def zero? = cents.zero?
  def describe = "#{cents} cents"
  def +(other) = Money.new(cents + other.cents)
  def *(other) = Money.new(cents * other)
  def -@ = Money.new(-cents)
  def coerce(number) = [self, number]
  def <=>(other) = (cents <=> other.cents if other.is_a?(Money))
  alias eql? ==
  def hash = cents
  def to_s = "$#{cents}"
  def inspect = "Money(#{cents})"

  private

  def secret = 7
end

class Shelf
  include Enumerable

  def initialize = @slots = [10, 20, 30]
  def size = @slots.size
  def [](index) = @slots[index]
  def each(&) = @slots.each(&)

  def []=(index, value)
    @slots[index] = value
  end
end

def echo(value) = value
def scalars = [nil, true, 0, 2**64, 0.5]
def numbers = [3, 1, 2]
def prices = { "tea" => 3 }
def pair = [1, "one"].freeze
def word = "né"
def binary = "\xff".b
def shout(text, suffix: "!") = text.upcase + suffix
def twice(value) = yield(yield(value))

def fail_with(kind)
  kinds = { "zero" => ZeroDivisionError, "type" => TypeError, "key" => KeyError, "index" => IndexError }
  raise kinds.merge("value" => ArgumentError, "member" => NoMethodError, "other" => OwnError)[kind], "no good"
end

# Only Ruby has these.

class OwnError < StandardError; end

class Anything
  def method_missing(name, *args) = "dynamic #{name}#{args.join}"
  def respond_to_missing?(*) = true
end

class Shouting < Array
  def [](index) = super.upcase
  def each = super { |item| yield item.upcase }
  def count(*) = -1
end

class Session
  attr_reader :log

  def initialize = @log = []

  def each
    1.step do |number|
      log << "step"
      yield number * number
    end
  end

  def guard(action)
    action.call
  rescue StandardError => e
    e
  ensure
    log << "ensure"
  end
end

Point = Struct.new(:x, :y)
Size = Data.define(:width, :height)
