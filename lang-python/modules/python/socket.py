"""dlr has no sockets. `asyncio` and others import this for its names, and work until they use one."""

from typing import Any, NoReturn

AF_UNSPEC, AF_INET, AF_INET6 = 0, 2, 10
SOCK_STREAM, SOCK_DGRAM, AI_PASSIVE, IPPROTO_TCP = 1, 2, 1, 6
has_ipv6 = False
error, timeout = OSError, TimeoutError
_GLOBAL_DEFAULT_TIMEOUT = object()


class gaierror(OSError):
    pass


def create_connection(*args: object, **keywords: object) -> NoReturn:
    raise OSError("dlr has no sockets")


create_server = socketpair = getaddrinfo = gethostbyname = create_connection


class socket:
    def __init__(self, *args: object, **keywords: object) -> None:
        create_connection()


def gethostname() -> str:
    import os

    return os.uname().nodename


def __getattr__(name: str) -> Any:
    raise AttributeError(f"module 'socket' has no attribute '{name}': dlr has no sockets")
