fn add(a, b) { a + b }

fn identity(value) { value }

fn call_host(order, count) {
    let total = 0;
    for turn in 0..count { total = host_add(total, 1); }
    total
}

fn read_field(order, count) {
    let total = 0;
    for turn in 0..count { total += order.total_cents; }
    total
}

fn call_method(order, count) {
    let total = 0;
    for turn in 0..count { total += order.item_count(); }
    total
}

fn discount(order) {
    let pct = 0;
    if order.tier == "gold" { pct = 10; } else if order.tier == "silver" { pct = 5; }
    if order.item_count() >= 10 { pct += 3; }
    if order.has_sku("B") && order.country == "DE" { pct += 2; }
    let d = order.total_cents * pct / 100;
    if order.coupon == "SAVE10" { d += 1000; }
    min(d, order.total_cents / 4)
}
