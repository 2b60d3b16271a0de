"""Runs jobs through asyncio workers, with retries, events and logging."""

import asyncio
import io
import logging
import sys
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import NamedTuple

SCALE = int(sys.argv[1])
LOG = logging.getLogger("jobs")


class Job(NamedTuple):
    number: int
    kind: str
    attempt: int = 0


Handler = Callable[[Job], Awaitable[int]]
recent: OrderedDict[int, int] = OrderedDict()
active: list[int] = []


@contextmanager
def tracked(job: Job) -> Iterator[None]:
    active.append(job.number)
    try:
        yield
    finally:
        active.remove(job.number)


def retrying(handler: Handler) -> Handler:
    @wraps(handler)
    async def retry(job: Job) -> int:
        try:
            return await handler(job)
        except TimeoutError as error:
            LOG.warning("%s job %d failed: %s", job.kind, job.number, error)
            return await retry(job._replace(attempt=job.attempt + 1))

    return retry


@retrying
async def handle(job: Job) -> int:
    with tracked(job):
        await asyncio.sleep(0)
        if (job.number + job.attempt) % 7 == 0:
            raise TimeoutError("no answer")
        key = job.number * 17 % 90
        recent[key] = recent.get(key, 0) + len(job.kind)
        recent.move_to_end(key)
        return recent.popitem(last=False)[1] if len(recent) > 64 else 0


async def work(queue: asyncio.Queue[Job | None]) -> int:
    total = 0
    while job := await queue.get():
        total += await handle(job)
    return total


async def main() -> None:
    output = io.StringIO()
    logging.basicConfig(stream=output, format="%(levelname)s %(name)s: %(message)s")
    queue: asyncio.Queue[Job | None] = asyncio.Queue(16)
    workers = [asyncio.create_task(work(queue)) for _ in range(8)]
    for number in range(15_000 * SCALE):
        await queue.put(Job(number, ("mail", "resize", "index")[number % 3]))
    for _ in workers:
        await queue.put(None)
    print(sum(await asyncio.gather(*workers)), len(output.getvalue()))


asyncio.run(main())
