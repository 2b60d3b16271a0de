# Generating and parsing one large document, and many small ones.
require "json"

scale = Integer(ARGV.fetch(0, 1))

orders = Array.new(5000 * scale) do |i|
  items = Array.new(3) { |j| { sku: "SKU-#{i}-#{j}", price: (i % 90) + 0.25, count: j } }
  { id: i, customer: "Zoë \"#{i}\"", paid: i.even?, note: nil, items: }
end
text = JSON.generate(orders)
total = JSON.parse(text).sum { |order| order["items"].sum { |item| item["price"] * item["count"] } }
total += orders.sum { |order| JSON.parse(order.to_json, symbolize_names: true)[:id] }
puts "#{text.size} #{JSON.pretty_generate(orders).size} #{total}"
