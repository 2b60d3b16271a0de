require_relative "../support/failure"

class Target
  def take(*args, **options) = [args, options]
  ruby2_keywords def pass(*args, &block) = take(*args, &block)
  def plain(*args) = take(*args)
  define_method(:broken) { super }
end
target = Target.new
p target.pass(1, a: 2), target.pass(1, { a: 2 }), target.plain(1, a: 2), target.pass
failure { target.broken }

class Open < Target
  private :plain
end

class Target
  def plain = :redefined
end
p Open.new.send(:plain), Open.new.respond_to?(:plain)
