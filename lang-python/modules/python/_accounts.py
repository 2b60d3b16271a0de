"""The files that list users and groups. Other sources of accounts, such as LDAP, are not asked."""


def read(path: str, width: int) -> list[list[str]]:
    """The fields of each entry. A scope that may not read the file knows of none."""
    try:
        with open(path, errors="surrogateescape") as file:
            entries = [line.rstrip("\n").split(":") for line in file if not line.startswith(("#", "+", "-"))]
    except OSError:
        return []
    return [fields for fields in entries if len(fields) == width]


def find[Entry: tuple[object, ...]](entries: list[Entry], column: int, key: object, complaint: str) -> Entry:
    for entry in entries:
        if entry[column] == key:
            return entry
    raise KeyError(f"{complaint} not found: {key!r}")
