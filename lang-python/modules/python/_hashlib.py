"""The digests, in the form in which `hashlib` and `hmac` expect them of OpenSSL."""

import sys
from _operator import _compare_digest
from typing import Any

from _digests import HASH, names

compare_digest = _compare_digest
openssl_md_meth_names = frozenset(names())


class UnsupportedDigestmodError(ValueError):
    pass


def new(name: str, data: Any = b"", *, usedforsecurity: bool = True, string: Any = None) -> Any:
    if not isinstance(name, str):
        raise TypeError("name must be a string")
    digest = HASH(name.lower().replace("sha-", "sha").replace("-", "_"))
    digest.update(data if string is None else string)
    return digest


def _constructor(name: str) -> Any:
    return staticmethod(lambda data=b"", **options: new(name, data, **options))


for _name in names():
    setattr(sys.modules["_hashlib"], f"openssl_{_name}", _constructor(_name))


def get_fips_mode() -> int:
    return 0


def hmac_new(*args: object, **keywords: object) -> Any:
    """`hmac` then does the work itself."""
    raise UnsupportedDigestmodError


hmac_digest = hmac_new


def pbkdf2_hmac(hash_name: str, password: Any, salt: Any, iterations: int, dklen: int | None = None) -> bytes:
    import hmac

    keyed = hmac.new(bytes(memoryview(password)), digestmod=hash_name)
    if iterations < 1 or (length := keyed.digest_size if dklen is None else dklen) < 1:
        raise ValueError("iteration value and key length must be greater than 0")
    key = b""
    while len(key) < length:
        link, block = bytes(memoryview(salt)) + (len(key) // keyed.digest_size + 1).to_bytes(4), 0
        for _ in range(iterations):
            (turn := keyed.copy()).update(link)
            block ^= int.from_bytes(link := turn.digest())
        key += block.to_bytes(keyed.digest_size)
    return key[:length]
