import multiprocessing
import threading
from multiprocessing.pool import ThreadPool

print(multiprocessing.current_process().name, multiprocessing.parent_process(), multiprocessing.cpu_count() > 0)
with (lock := multiprocessing.RLock()), lock:
    other = threading.Thread(target=lambda: print(lock.acquire(False), lock.acquire(timeout=0.01)))
    other.start()
    other.join()
for lock in lock, multiprocessing.Lock(), multiprocessing.BoundedSemaphore(2):
    try:
        lock.release()
    except (AssertionError, ValueError) as error:
        print(error)
with ThreadPool(2) as pool:
    print(pool.map(abs, range(-3, 3)), pool.apply_async(divmod, (7, 2)).get())
