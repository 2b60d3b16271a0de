"""dlr has no sockets. `asyncio` and others import this for its names, and work until they use one."""

import sys
from contextlib import suppress
from enum import IntEnum
from typing import Any, NoReturn


class AddressFamily(IntEnum):
    AF_UNSPEC, AF_INET, AF_INET6 = 0, 2, 10


class SocketKind(IntEnum):
    SOCK_STREAM, SOCK_DGRAM = 1, 2


AF_UNSPEC, AF_INET, AF_INET6 = AddressFamily
SOCK_STREAM, SOCK_DGRAM = SocketKind
SOL_SOCKET, SO_REUSEADDR, SO_KEEPALIVE, TCP_NODELAY = 1, 2, 9, 1
SHUT_RD, SHUT_WR, SHUT_RDWR = range(3)
AI_PASSIVE, IPPROTO_TCP = 1, 6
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


def inet_aton(address: str, /) -> bytes:
    """As in C, a part may be octal or hexadecimal, and the last one fills the bytes that are left."""
    parts = address.partition(" ")[0].split(".")
    with suppress(ValueError, OverflowError):
        if len(parts) <= 4 and all(part.isascii() and part.isalnum() for part in parts):
            *first, last = [
                int(part, 16 if part[:2] in ("0x", "0X") else 8 if part[0] == "0" else 10) for part in parts
            ]
            return bytes(first) + last.to_bytes(4 - len(first))
    raise OSError("illegal IP address string passed to inet_aton")


def inet_ntoa(packed: bytes, /) -> str:
    if len(packed) != 4:
        raise OSError("packed IP wrong length")
    return inet_ntop(AF_INET, packed)


def htons(number: int, /) -> int:
    return int.from_bytes(number.to_bytes(2), sys.byteorder)


def htonl(number: int, /) -> int:
    return int.from_bytes(number.to_bytes(4), sys.byteorder)


ntohs, ntohl = htons, htonl


def create_connection(*args: object, **keywords: object) -> NoReturn:
    raise OSError("dlr has no sockets")


create_server = socketpair = getaddrinfo = gethostbyname = create_connection


class socket:
    def __init__(self, *args: object, **keywords: object) -> None:
        create_connection()


def gethostname() -> str:
    import os

    return os.uname().nodename


def getfqdn(name: str = "") -> str:
    """CPython's answer for a name that cannot be looked up."""
    return gethostname() if name.strip() in ("", "0.0.0.0", "::") else name.strip()


def __getattr__(name: str) -> Any:
    raise AttributeError(f"module 'socket' has no attribute '{name}': dlr has no sockets")
