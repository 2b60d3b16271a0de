require_relative "../support/failure"

class Counter
  @@count = 0
  @own = :class_level
  class << self
    attr_reader :own
  end
  def initialize = @id = (@@count += 1)
end

class Sub < Counter
  def count = @@count
end
Counter.new
sub = Sub.new
p sub.count, Counter.own, Sub.own, Counter.class_variables, Sub.class_variable_get(:@@count)
p sub.instance_variables, sub.instance_variable_get(:@id), sub.inspect.sub(/0x\h+/, "")
failure { sub.instance_variable_get(:id) }
