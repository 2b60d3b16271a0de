"""PyYAML writes and reads a document, without its C extension."""

import sys

import yaml
from warm import measure

SCALE = int(sys.argv[1])


services = [
    {"name": f"service-{n}", "ports": [80, 8000 + n], "limits": {"cpu": n / 4, "burst": n % 2 == 0}, "note": "a: b"}
    for n in range(10 * SCALE)
]
measure(lambda: len(yaml.safe_load(yaml.safe_dump(services))))
