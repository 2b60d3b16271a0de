require "yaml"

class Point
  yaml_tag "!point"
  def initialize = @x = 1
end

class Coded
  def initialize(&filling) = @filling = filling
  def encode_with(coder) = @filling.call(coder)
  def init_with(coder) = p([coder.tag, coder.type, coder.public_send(coder.type)])
end
YAML.add_tag("!coded", Coded)

puts Point.new.to_yaml
p YAML.unsafe_load(Point.new.to_yaml).instance_variable_get(:@x)
[
  Coded.new { |coder| coder.scalar = "text" }, Coded.new { |coder| coder.represent_seq("!coded", [1, 2]) },
  Coded.new { |coder| coder["a"] = 1 }, Coded.new { |coder| coder.represent_object(nil, { "b" => 2 }) }
].each do |object|
  puts object.to_yaml
  YAML.unsafe_load(object.to_yaml)
end
begin
  YAML.safe_load("--- !point\nx: 1\n")
rescue Psych::DisallowedClass => e
  puts e.message
end
