"""Finding, counting, replacing and testing parts of strings."""

import sys

SCALE = int(sys.argv[1])


def main() -> None:
    lines = [f"GET /shop/item{n % 977}/view?user=u{n} status={200 + n % 7 * 50}" for n in range(60_000 * SCALE)]
    total = 0
    for line in lines:
        if line.startswith("GET") and "status=2" in line and not line.endswith("50"):
            total += line.find("?") + line.rfind("=")
        total += line.count("/") + len(line.replace("item", "article")) + len(line.partition(" ")[2])
        total += len(line.strip().lower().split("/"))
    text = "\n".join(lines)
    print(total, text.count("item97"), len(text.replace("view", "v")), len(text.splitlines()))


main()
