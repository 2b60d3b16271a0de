"""A heap that stays alive while it grows, to about 1 GiB at the larger size."""

import sys

SCALE = int(sys.argv[1])


def main() -> None:
    rows = [[n, str(n), (n, n + 1), [n / 2] * 4] for n in range(450_000 * SCALE)]
    for n in range(0, len(rows), 3):
        rows[n][1] = f"changed {n}"
    print(sum(len(row) for row in rows), rows[-1])


main()
