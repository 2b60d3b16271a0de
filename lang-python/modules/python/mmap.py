"""dlr does not map files. Packages import this for its names, and work until they map one."""

ACCESS_DEFAULT, ACCESS_READ, ACCESS_WRITE, ACCESS_COPY = range(4)
PROT_READ, PROT_WRITE, PROT_EXEC = 1, 2, 4
MAP_SHARED, MAP_PRIVATE, MAP_ANON, MAP_ANONYMOUS = 1, 2, 32, 32
error = OSError


class mmap:
    def __init__(self, *args: object, **keywords: object) -> None:
        raise OSError("dlr does not map files into memory")
