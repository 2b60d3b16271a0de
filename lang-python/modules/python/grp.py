"""The groups in `/etc/group`."""

from typing import Any

import _accounts
import _records

struct_group = _records.define("grp.struct_group", "gr_name gr_passwd gr_gid gr_mem")


def getgrall() -> list[Any]:
    entries = _accounts.read("/etc/group", 4)
    return [struct_group([*it[:2], int(it[2]), it[3].split(",") if it[3] else []]) for it in entries]


def getgrnam(name: str) -> Any:
    return _accounts.find(getgrall(), 0, name, "getgrnam(): name")


def getgrgid(id: int) -> Any:
    return _accounts.find(getgrall(), 2, range(id).stop, "getgrgid(): gid")
