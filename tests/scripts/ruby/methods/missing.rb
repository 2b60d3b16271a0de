require_relative "../support/failure"

class Ghost
  def method_missing(name, *args, **options)
    name.start_with?("get_") ? [name, args, options] : super
  end

  def respond_to_missing?(name, _private) = name.start_with?("get_")
end
g = Ghost.new
p g.get_x(1, a: 2), g.respond_to?(:get_y), g.respond_to?(:other), g.method(:get_z).call(3)
failure { g.other }
p [[g]].flatten.size
