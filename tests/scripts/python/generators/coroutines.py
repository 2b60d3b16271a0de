class Pause:
    def __await__(self): return (yield "paused")
class Resource:
    async def __aenter__(self): return await Pause()
    async def __aexit__(self, *error): print("released")
async def numbers():
    for n in range(3):
        await Pause()
        yield n
async def main():
    async with Resource() as resource:
        return resource, [n async for n in numbers()]
task, steps = main(), 0
try:
    task.send(None)
    while True:
        steps += 1
        task.send(steps)
except StopIteration as stop:
    print(stop.value, steps)
