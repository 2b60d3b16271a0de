"""BLAKE2, without the parameters of tree hashing."""

from typing import Any

from _digests import HASH


class _Blake2(HASH):
    MAX_DIGEST_SIZE: int

    def __new__(
        cls,
        data: Any = b"",
        *,
        digest_size: int | None = None,
        key: Any = b"",
        salt: Any = b"",
        person: Any = b"",
        usedforsecurity: bool = True,
    ) -> Any:
        digest = HASH.__new__(cls, "blake2b" if issubclass(cls, blake2b) else "blake2s")
        digest._configure(cls.MAX_DIGEST_SIZE if digest_size is None else digest_size, key, salt, person)
        digest.update(data)
        return digest


class blake2b(_Blake2):
    MAX_DIGEST_SIZE = MAX_KEY_SIZE = 64
    SALT_SIZE = PERSON_SIZE = 16


class blake2s(_Blake2):
    MAX_DIGEST_SIZE = MAX_KEY_SIZE = 32
    SALT_SIZE = PERSON_SIZE = 8
