import gc

events: list[str] = []


class Noisy:
    def __del__(self) -> None:
        events.append("start")
        gc.collect()
        for _ in range(100):
            pass
        events.append("end")


def make_cycles() -> None:
    for _ in range(20):
        cycle: list[object] = [Noisy()]
        cycle.append(cycle)


make_cycles()
gc.collect()
print(events[:6])
