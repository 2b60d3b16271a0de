"""Coroutines under asyncio, passing items through a queue."""

import asyncio
import sys

SCALE = int(sys.argv[1])


async def produce(queue: asyncio.Queue[int], count: int) -> None:
    for n in range(count):
        await queue.put(n)


async def consume(queue: asyncio.Queue[int], count: int) -> int:
    total = 0
    for _ in range(count):
        total += await queue.get()
        await asyncio.sleep(0)
    return total


async def run(count: int) -> int:
    queue: asyncio.Queue[int] = asyncio.Queue(8)
    producer = asyncio.ensure_future(produce(queue, count * 10))
    totals = await asyncio.gather(*(consume(queue, count) for _ in range(10)))
    await producer
    return sum(totals)


print(asyncio.run(run(2_000 * SCALE)))
