"""Writing and reading JSON, as one document and as many."""

import json
import sys

SCALE = int(sys.argv[1])


def main() -> None:
    records = [
        {"id": n, "name": f"user {n}", "score": n / 4, "active": n % 2 == 0, "tags": ["a", "é"], "home": {"zip": None}}
        for n in range(12_000 * SCALE)
    ]
    text = json.dumps(records)
    total = sum(record["id"] for record in json.loads(text))
    total += sum(len(json.loads(json.dumps(record))) for record in records)
    print(total, len(text), len(json.dumps(records[::4], indent=2, sort_keys=True)))


main()
