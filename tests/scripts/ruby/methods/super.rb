require_relative "../support/failure"

class Base
  def greet(name, punctuation: "!") = "hi #{name}#{punctuation}#{yield if block_given?}"
  def self.make = :base
end

class Child < Base
  def greet(name, punctuation: "?")
    name = name.upcase
    [super, super("x"), [1].map { super(name) { "." } }]
  end

  def self.make = [:child, super]
  def alone = super
end
p Child.new.greet("a") { "~" }, Child.make
failure { Child.new.alone }
