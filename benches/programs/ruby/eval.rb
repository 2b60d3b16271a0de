# Evaluating source and blocks, and rendering a template.
require "erb"

scale = Integer(ARGV.fetch(0, 1))

total = 0
place = binding
(2000 * scale).times { |i| total += place.eval("(#{i} * 3 + total % 7) / 2") }

formulas = Class.new
(500 * scale).times do |i|
  formulas.class_eval("def f#{i}(x) = [x, #{i}].max + 1", __FILE__, __LINE__) # def f1(x) = [x, 1].max + 1
  total += formulas.new.instance_eval { send("f#{i}", 100) }
end

template = ERB.new("<ul><% items.each do |item| %><li><%= item %></li><% end %></ul>")
(500 * scale).times { |i| total += template.result_with_hash(items: [i, i + 1, i + 2]).size }
puts total
