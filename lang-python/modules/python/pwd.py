"""The users in `/etc/passwd`."""

from typing import Any

import _accounts
import _records

struct_passwd = _records.define("pwd.struct_passwd", "pw_name pw_passwd pw_uid pw_gid pw_gecos pw_dir pw_shell")


def getpwall() -> list[Any]:
    return [struct_passwd([*it[:2], int(it[2]), int(it[3]), *it[4:]]) for it in _accounts.read("/etc/passwd", 7)]


def getpwnam(name: str, /) -> Any:
    return _accounts.find(getpwall(), 0, name, "getpwnam(): name")


def getpwuid(uid: int, /) -> Any:
    return _accounts.find(getpwall(), 2, range(uid).stop, "getpwuid(): uid")
