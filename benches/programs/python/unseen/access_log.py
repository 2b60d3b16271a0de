"""Parses a web server's log, and reports on its sessions and slowest paths."""

import random
import re
import sys
from collections import Counter, defaultdict
from datetime import datetime, timedelta

SCALE = int(sys.argv[1])
LINE = re.compile(r'(?P<host>\S+) \[(?P<time>[^]]+)] "(?P<verb>\w+) (?P<target>\S+)" (?P<status>\d+) (?P<millis>\d+)')


def write_log(count: int) -> str:
    chance, moment, lines = random.Random(3), datetime(2026, 1, 1), []
    for _ in range(count):
        moment += timedelta(seconds=chance.randrange(40))
        host = f"10.0.{chance.randrange(4)}.{chance.randrange(30)}"
        section = chance.choice(["users", "orders", "static/img", "search"])
        target = f"/{section}/{chance.randrange(500)}?page={chance.randrange(5)}&sort=name"
        status = chance.choice([200, 200, 200, 302, 404, 500])
        lines.append(f'{host} [{moment.isoformat()}] "GET {target}" {status} {int(chance.expovariate(0.02))}')
    return "\n".join(lines)


def main() -> None:
    statuses: Counter[str] = Counter()
    timings: defaultdict[str, list[int]] = defaultdict(list)
    last_seen: dict[str, datetime] = {}
    sessions = later_pages = 0
    for line in write_log(25_000 * SCALE).splitlines():
        if not (match := LINE.match(line)):
            continue
        entry = match.groupdict()
        path, _, query = entry["target"].partition("?")
        parameters = dict(pair.split("=") for pair in query.split("&"))
        later_pages += int(parameters["page"]) > 0
        statuses[entry["status"][0] + "xx"] += 1
        timings[re.sub(r"\d+", ":id", path)].append(int(entry["millis"]))
        moment, previous = datetime.fromisoformat(entry["time"]), last_seen.get(entry["host"])
        sessions += previous is None or moment - previous > timedelta(minutes=30)
        last_seen[entry["host"]] = moment
    print(sessions, later_pages, statuses.most_common())
    for path, times in sorted(timings.items()):
        times.sort()
        print(f"{path:<20}{len(times):>8,}{sum(times) / len(times):>8.1f}{times[len(times) * 99 // 100]:>6}")


main()
