# frozen_string_literal: true

def add(left, right) = left + right

def identity(value) = value

def call_host(_order, count)
  total = 0
  count.times { total = host_add(total, 1) }
  total
end

def read_field(order, count)
  total = 0
  count.times { total += order.total_cents }
  total
end

def call_method(order, count)
  total = 0
  count.times { total += order.item_count }
  total
end

def discount(order)
  pct = case order.tier
        when "gold" then 10
        when "silver" then 5
        else 0
        end
  pct += 3 if order.item_count >= 10
  pct += 2 if order.has_sku("B") && order.country == "DE"
  cents = order.total_cents * pct / 100
  cents += 1000 if order.coupon == "SAVE10"
  [cents, order.total_cents / 4].min
end
