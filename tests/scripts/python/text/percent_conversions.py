class Both:
    def __int__(self) -> int:
        return 1

    def __index__(self) -> int:
        return 2


print("%d %x" % (Both(), Both()))
