require_relative "../support/failure"

class Account
  def initialize(n) = @n = n
  def >(other) = n > other.n
  def reveal = self.secret

  protected

  attr_reader :n

  private

  def secret = :secret
  private_class_method def self.hidden = 1
end
a = Account.new(2)
p a > Account.new(1), a.reveal, a.send(:secret), a.respond_to?(:secret), a.respond_to?(:secret, true)
failure { a.secret }
failure { a.n }
failure { a.public_send(:n) }
failure { Account.hidden }
failure { nope }
failure { nope(1) }
failure { nil.nope }
p Account.instance_methods(false).sort, Account.private_instance_methods(false).sort
module Tools
  module_function

  def double(n) = n * 2
end
p Tools.double(2), Tools.private_method_defined?(:double)
