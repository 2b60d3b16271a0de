require "tsort"

Graph = Struct.new(:edges) do
  include TSort
  def tsort_each_node(&) = edges.each_key(&)
  def tsort_each_child(node, &) = edges.fetch(node, []).each(&)
end
p Graph.new({ 1 => [2, 3], 2 => [4], 3 => [2, 4], 5 => [1] }).tsort
cyclic = Graph.new({ 1 => [2, 6], 2 => [3, 4], 3 => [2], 4 => [5], 6 => [4, 7], 7 => [1] })
p cyclic.strongly_connected_components, cyclic.each_strongly_connected_component_from(2).to_a
begin
  cyclic.tsort
rescue TSort::Cyclic => e
  puts e.message
end
