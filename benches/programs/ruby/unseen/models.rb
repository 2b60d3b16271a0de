# An in-memory store of records, with declared attributes, validations, callbacks and chained queries.
require "forwardable"

scale = Integer(ARGV.fetch(0, 1))

class Query
  extend Forwardable
  include Enumerable

  def_delegators :@records, :each, :size

  def initialize(records) = @records = records
  def where(**wanted) = Query.new(select { |record| wanted.all? { |name, test| test === record.public_send(name) } })
  def order(*names) = Query.new(sort_by { |record| record.attributes.values_at(*names) })
  def pluck(name) = map(&name)
end

class Record
  class Invalid < StandardError; end

  class << self
    def checks = @checks ||= []
    def rows = @rows ||= []
    def all = Query.new(rows)
    def create!(**attributes) = new(**attributes).tap(&:save!)

    def attribute(name, default: nil, &check)
      define_method(name) { attributes.fetch(name, default) }
      define_method(:"#{name}=") { |value| attributes[name] = value }
      checks << [name, check] if check
    end
  end

  attr_reader :attributes

  def initialize(**given)
    @attributes = {}
    given.each { |name, value| send(:"#{name}=", value) }
  end

  def save!
    before_save if respond_to?(:before_save, true)
    errors = self.class.checks.reject { |name, check| check.call(send(name)) }.map { |name, _| "#{name} is invalid" }
    raise Invalid, errors.join(", ") unless errors.empty?

    self.class.rows << self
  end
end

class User < Record
  attribute(:name) { |name| name.length.between?(2, 20) }
  attribute(:email) { |email| email.match?(/\A[^@\s]+@[^@\s]+\.\w+\z/) }
  attribute(:age, default: 30) { |age| (0..120).cover?(age) }
  attribute :role, default: :member

  private

  def before_save = self.email = email.strip.downcase
end

total = 0
(6000 * scale).times do |i|
  User.create!(name: "User #{i}", email: " U#{i}@Example.org ", age: i % 130, role: %i[admin member guest][i % 3])
rescue Record::Invalid => e
  total += e.message.size
end
8.times { |i| total += User.all.where(role: :member, age: (i * 5)..60).order(:age, :name).pluck(:email).first.size }
puts total + User.all.where(name: /7\z/).size
