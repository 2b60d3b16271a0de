class Box
  def initialize = @v = 1
end
box = Box.new
p box.instance_eval { @v }, box.instance_exec(2) { |n| @v + n }, box.instance_eval("@v + 10")
box.instance_eval { def only = :singleton }
Box.class_eval { def every = :instance }
Box.class_eval "def text = :from_text"
p box.only, Box.new.respond_to?(:only), Box.new.every, Box.new.text
a = 1
eval("a += 1")
place = binding
place.eval("b = a * 2")
p a, place.local_variable_get(:b), place.local_variable_defined?(:c)
begin
  eval("1 +")
rescue SyntaxError => e
  p e.class
end
