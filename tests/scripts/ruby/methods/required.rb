# The methods of a required file are lowered at their first call, each by itself.
require_relative "support/greeter"

greeter = Loud.new
p greeter.greet("Ann"), greeter.greet("Bob", "Cy", mark: "?") { it.swapcase }
p greeter.place, greeter.literal.frozen?, greeter.letter("Di"), greeter.repeated(1, 2), greeter.pairs([1, 2])
p greeter.method(:greet).parameters, greeter.define_more, greeter.more, greeter.digits("a12")
p((greeter.refuse rescue $!.backtrace_locations.first.then { [it.lineno, it.label] }))
