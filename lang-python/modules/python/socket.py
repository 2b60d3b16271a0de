"""dlr has no sockets. `asyncio` and others import this for its names, and work until they use one."""

from contextlib import suppress
from typing import Any, NoReturn

AF_UNSPEC, AF_INET, AF_INET6 = 0, 2, 10
SOL_SOCKET, SO_REUSEADDR, SO_KEEPALIVE, TCP_NODELAY = 1, 2, 9, 1
SHUT_RD, SHUT_WR, SHUT_RDWR = range(3)
SOCK_STREAM, SOCK_DGRAM, AI_PASSIVE, IPPROTO_TCP = 1, 2, 1, 6
has_ipv6 = False
error, timeout = OSError, TimeoutError
_GLOBAL_DEFAULT_TIMEOUT = object()
_default_timeout: float | None = None


class gaierror(OSError):
    pass


class herror(OSError):
    pass


def getdefaulttimeout() -> float | None:
    return _default_timeout


def setdefaulttimeout(timeout: float | None, /) -> None:
    global _default_timeout
    if timeout is not None and timeout < 0:
        raise ValueError("Timeout value out of range")
    _default_timeout = None if timeout is None else float(timeout)


def _address_class(family: int) -> Any:
    import ipaddress

    if family not in (AF_INET, AF_INET6):
        raise OSError(f"unknown address family {family}")
    return ipaddress.IPv4Address if family == AF_INET else ipaddress.IPv6Address


def inet_pton(family: int, address: str, /) -> bytes:
    with suppress(ValueError):
        if "%" not in address:
            return bytes(_address_class(family)(address).packed)
    raise OSError("illegal IP address string passed to inet_pton")


def inet_ntop(family: int, packed: bytes, /) -> str:
    return str(_address_class(family)(bytes(packed)))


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
