greeting = "hello"
target = Object.new
target.instance_variable_set(:@name, "world")
puts target.instance_eval('"#{greeting} #{@name}"')
String.class_eval "greeting = name"
p greeting
