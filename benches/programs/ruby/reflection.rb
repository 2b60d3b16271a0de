# Calling, asking and defining by name.
scale = Integer(ARGV.fetch(0, 1))

class Model
  FIELDS = %i[id name email age city country phone title team level salary rating].freeze
  FIELDS.each do |field|
    define_method(field) { instance_variable_get("@#{field}") }
    define_method("#{field}=") { |value| instance_variable_set("@#{field}", value) }
  end

  def visit_integer(value) = value
  def visit_string(value) = value.size
end

total = 0
(5000 * scale).times do |i|
  model = Model.new
  Model::FIELDS.each do |field|
    model.public_send("#{field}=", i.even? ? i : "text")
    value = model.send(field) if model.respond_to?(field)
    total += model.send(:"visit_#{value.class.name.downcase}", value)
  end
  total += model.instance_variables.size + model.method(:visit_integer).call(1) + Object.const_get(:Model).name.size
end
puts total
