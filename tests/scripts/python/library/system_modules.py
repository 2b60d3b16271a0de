import gc
import grp
import gzip
import io
import logging.config
import os
import pwd
import signal
import tempfile
import time
from collections.abc import Callable

print(pwd.getpwuid(0).pw_name, pwd.getpwnam("root").pw_uid, grp.getgrnam(grp.getgrgid(0).gr_name).gr_gid)
lookups: list[Callable[[], object]] = [lambda: pwd.getpwnam("no one"), lambda: grp.getgrgid(987654)]
for lookup in lookups:
    try:
        lookup()
    except KeyError as error:
        print(error)
print(abs(time.clock_gettime(time.CLOCK_REALTIME) - time.time()) < 60)

print(signal.SIGTERM in signal.valid_signals(), len(signal.valid_signals()))
with tempfile.TemporaryFile(buffering=0) as file:
    file.write(b"abcdef")
    print(os.pwrite(file.fileno(), b"XY", 1), os.pread(file.fileno(), 4, 0), file.tell())
logging.config.dictConfig(
    {
        "version": 1,
        "handlers": {"out": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout"}},
        "root": {"handlers": ["out"], "level": "INFO"},
    }
)
logging.info("configured")

# A compressed file that is dropped still gets its ending.
targets = [io.BytesIO() for _ in range(20)]
for target in targets:
    gzip.GzipFile(fileobj=target, mode="wb").write(b"dropped")
open(__file__).close()
gc.collect()
print(gzip.decompress(targets[0].getvalue()))
