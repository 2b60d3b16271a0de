require_relative "../support/failure"

require "delegate"
require "forwardable"
require "ostruct"
require "singleton"

class Shouter < SimpleDelegator
  def shout = "#{upcase}!"
end

class Shelf
  extend Forwardable
  include Singleton
  def_delegators :@books, :size, :<<
  def_delegator :@books, :first, :oldest
  def initialize = @books = []
end
p Shouter.new("a").shout, Shouter.new("a") == "a", Shouter.new([1]).size
Shelf.instance << :a << :b
p Shelf.instance.size, Shelf.instance.oldest
failure { Shelf.new }
person = OpenStruct.new(name: "Ada")
person.age = 36
p person, person.nope, person[:age], person.to_h, person.respond_to?(:name)
