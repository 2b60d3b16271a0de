require_relative "../support/failure"

module Loud
  def speak = super.upcase
end

module Named
  def self.included(base) = base.extend(Registry)

  module Registry
    def label = "the #{name}"
  end
end

class Animal
  def self.inherited(child) = (super; (@children ||= []) << child.name)
  def self.children = @children
  def speak = "noise"
end

class Dog < Animal
  include Named
  prepend Loud
  def speak = "woof"
end
p Dog.ancestors.take(4), Dog.new.speak, Dog.label, Animal.children, Animal.subclasses
p Dog < Animal, Animal <= Dog, Dog < String, Dog.include?(Named), Dog.superclass, Dog.singleton_class
p Dog.class, Named.class, Class.superclass, BasicObject.superclass, Dog.new.instance_of?(Animal)
anonymous = Class.new(Animal) { def speak = "?" }
p anonymous.name, anonymous.new.speak
Later = anonymous
p anonymous.name
failure { class Dog < String; end }
failure { Class.new(3) }
failure { Dog.include(Animal) }
