import asyncio
from asyncio.subprocess import PIPE


async def main() -> None:
    child = await asyncio.create_subprocess_exec("cat", stdin=PIPE, stdout=PIPE)
    data = b"0123456789" * 30_000
    output, errors = await child.communicate(data)
    print(output == data, errors, child.returncode)

    child = await asyncio.create_subprocess_shell("echo a; echo b; echo c >&2; exit 3", stdout=PIPE, stderr=PIPE)
    assert child.stdout and child.stderr
    print([line async for line in child.stdout], await child.stderr.read(), await child.wait())

    child = await asyncio.create_subprocess_exec("sleep", "30", stdin=PIPE)
    try:
        await asyncio.wait_for(child.wait(), 0.05)
    except TimeoutError:
        child.kill()
    print(await child.wait())

    child = await asyncio.create_subprocess_exec("true", stdin=PIPE)
    print(await asyncio.gather(child.communicate(data), asyncio.to_thread(sum, range(10))))
    try:
        await asyncio.create_subprocess_exec("/no/such/program")
    except FileNotFoundError as error:
        print(error.errno)


asyncio.run(main())
