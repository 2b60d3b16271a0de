def add(a, b):
    return a + b


def identity(value):
    return value


def call_host(_order, count):
    total = 0
    for _ in range(count):
        total = host_add(total, 1)  # type: ignore[name-defined]  # noqa: F821
    return total


def read_field(order, count):
    total = 0
    for _ in range(count):
        total += order.total_cents
    return total


def call_method(order, count):
    total = 0
    for _ in range(count):
        total += order.item_count()
    return total


def discount(order):
    pct = 0
    if order.tier == "gold":
        pct = 10
    elif order.tier == "silver":
        pct = 5
    if order.item_count() >= 10:
        pct += 3
    if order.has_sku("B") and order.country == "DE":
        pct += 2
    d = order.total_cents * pct // 100
    if order.coupon == "SAVE10":
        d += 1000
    return min(d, order.total_cents // 4)
