# `super` through classes and modules, in constructors and in methods.
scale = Integer(ARGV.fetch(0, 1))

class Product
  include Comparable

  def initialize(price) = @price = price
  def cost(count) = @price * count
  def <=>(other) = cost(1) <=> other.cost(1)
end

module Taxed
  def cost(count) = super + (super / 5)
end

module Rounded
  def cost(*) = super / 10 * 10
end

class Book < Product
  include Taxed

  def initialize(price, pages:)
    super(price)
    @pages = pages
  end

  def cost(count) = super(count) + @pages
end

class RareBook < Book
  prepend Rounded

  def initialize(price) = super(price * 2, pages: 100)
end

total = 0
(120_000 * scale).times do |i|
  book, rare = Book.new(i, pages: 10), RareBook.new(i % 1000)
  total += book.cost(2) + (book > rare ? 1 : 0)
end
puts total
