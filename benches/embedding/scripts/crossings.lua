function add(a, b) return a + b end

function identity(value) return value end

function call_host(order, count)
  local total = 0
  for _ = 1, count do total = host_add(total, 1) end
  return total
end

function read_field(order, count)
  local total = 0
  for _ = 1, count do total = total + order.total_cents end
  return total
end

function call_method(order, count)
  local total = 0
  for _ = 1, count do total = total + order:item_count() end
  return total
end

function discount(order)
  local pct = 0
  if order.tier == "gold" then pct = 10 elseif order.tier == "silver" then pct = 5 end
  if order:item_count() >= 10 then pct = pct + 3 end
  if order:has_sku("B") and order.country == "DE" then pct = pct + 2 end
  local d = math.floor(order.total_cents * pct / 100)
  if order.coupon == "SAVE10" then d = d + 1000 end
  return math.min(d, math.floor(order.total_cents / 4))
end
