"""Records as dicts, and grouping, counting and caching with them."""

import sys
from collections import Counter, OrderedDict, defaultdict

SCALE = int(sys.argv[1])


def main() -> None:
    records = [{"id": n, "group": n % 101, "size": n * 7 % 13, "age": n % 80} for n in range(80_000 * SCALE)]
    groups = defaultdict(list)
    for record in records:
        groups[record["group"]].append(record["size"])
    ages = Counter(record["age"] for record in records)
    by_id = {record["id"]: record for record in records}
    total = sum(value for record in by_id.values() for key, value in record.items() if key != "id")
    recent: OrderedDict[int, int] = OrderedDict()
    for n in range(len(records)):
        key = n * n % 1500
        if key in recent:
            recent.move_to_end(key)
        else:
            recent[key] = by_id.pop(n)["size"]
            if len(recent) > 200:
                recent.popitem(last=False)
    print(total, len(groups[5]), ages.most_common(1), len(by_id))


main()
