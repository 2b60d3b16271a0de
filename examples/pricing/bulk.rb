# frozen_string_literal: true

# Every twelfth unit is free. The author forgot about empty orders.
def discount(order)
  unit_price = order.cents / order.quantity
  order.quantity / 12 * unit_price
end
