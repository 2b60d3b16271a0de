import threading

is_stopped = False
turns = 0


def spin() -> None:
    global turns
    while not is_stopped:
        turns += 1


spinner = threading.Thread(target=spin)
spinner.start()
while turns < 1000:
    pass
is_stopped = True
spinner.join()
print("both ran")

lock, total, entries = threading.Lock(), 0, dict.fromkeys(range(100))


def count(offset: int) -> None:
    global total
    for number in range(2000):
        with lock:
            total += 1
        entries[offset + number] = None
        # A built-in is not interrupted, so the dict cannot change under this.
        list(entries)
        del entries[offset + number]


workers = [threading.Thread(target=count, args=(10_000 * offset,)) for offset in range(1, 4)]
for worker in workers:
    worker.start()
for worker in workers:
    worker.join()
print(total, len(entries))
