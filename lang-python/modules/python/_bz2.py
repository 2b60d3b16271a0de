"""dlr does not include bzip2. Packages import `bz2` in case they meet such a file, and work until they do."""


class BZ2Compressor:
    def __init__(self, *args: object) -> None:
        raise NotImplementedError("dlr does not include bzip2")


class BZ2Decompressor:
    def __init__(self) -> None:
        BZ2Compressor()
