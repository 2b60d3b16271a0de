module Greetings
  GREETING = "hello".freeze

  def self.greet(name) = "#{GREETING}, #{name}"
end
