PERCENT_BY_TIER = {"gold": 10, "silver": 5}


def discount(order):
    return order.cents * PERCENT_BY_TIER.get(order.tier, 0) // 100
