# What another language's object does when its owner declines.
class DLR::Object
  def to_proc = proc { |*args, **options| call(*args, **options) }
  def eql?(other) = self == other
  def class = DLR.__class_of(self) || __class
  def instance_of?(other) = self.class.equal?(other)
  def dup = raise(TypeError, "can't copy an object of another language")
  alias clone dup
  def method(name) = DLR.__member(self, name) || super
  def methods = __members.map(&:to_sym)
  alias public_methods methods
  def deconstruct_keys(names) = (names || []).select { respond_to?(_1) }.to_h { [_1, __send__(_1)] }
  def coerce(number) = [DLR::LeftOperand.new(number), self]

  # Many types define only `==` and `<`.
  def <=>(other)
    return 0 if self == other
    return -1 if self < other

    1 if DLR.__foreign?(other) ? other < self : self > other
  rescue NoMethodError, TypeError
    nil
  end
end

class DLR::Class
  def name = to_s
end

class DLR::Iterable
  def each
    return to_enum(:each) unless block_given?

    cursor = __iterate
    until cursor.equal?(item = cursor.__next)
      yield item
    end
    self
  end

  def empty? = respond_to?(:size) ? size == 0 : raise(TypeError, "#{inspect} cannot tell whether it is empty")
  def next = __next.tap { |item| raise StopIteration, "iteration reached an end" if equal?(item) }
end

module DLR
  # What `raise` makes of a foreign exception, or of its class.
  def self.__exception(source, *message)
    error = source.respond_to?(:new) ? source.new(*message) : source
    Exception === error ? error : raise(TypeError, "exception class/object expected")
  end
end

class DLR::Error
  def message = to_s
  def detailed_message(**) = "#{message} (#{self.class.name})"
  def full_message(**) = [detailed_message, *backtrace].join("\n\tfrom ")
  def backtrace = DLR.__backtrace(self)
  def cause = __cause
end

# A number on the left of another language's object. `coerce` makes one, so that the object gets to answer.
class DLR::LeftOperand
  def initialize(number) = @__number = number
  def +(other) = DLR.__reflect(@__number, :+, other)
  def -(other) = DLR.__reflect(@__number, :-, other)
  def *(other) = DLR.__reflect(@__number, :*, other)
  def /(other) = DLR.__reflect(@__number, :/, other)
  def %(other) = DLR.__reflect(@__number, :%, other)
  def **(other) = DLR.__reflect(@__number, :**, other)
  def div(other) = DLR.__reflect(@__number, :div, other)
  def <(other) = other > @__number
  def <=(other) = other >= @__number
  def >(other) = other < @__number
  def >=(other) = other <= @__number
  def <=>(other) = (other <=> @__number)&.-@
end
