# Work beside a heap that stays alive: about 1 GiB of it at ten times the usual size.
scale = Integer(ARGV.fetch(0, 1))

Customer = Struct.new(:name, :orders, :referrer)

customers = []
(400_000 * scale).times { |i| customers << Customer.new("customer number #{i}", Array.new(12, i), customers[i / 2]) }
total = 0
(400_000 * scale).times do |i|
  customer = customers[i * 7919 % customers.size]
  customer.name = "renamed #{i}" if (i % 4).zero?
  total += customer.orders.first(3).size + customer.name.size
end
puts total
