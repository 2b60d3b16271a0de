"""dlr does not control terminals. Callers expect `error` from a file that is none, so every file gives that."""

import errno
import os
from typing import Any, NoReturn

TCSANOW, TCSADRAIN, TCSAFLUSH = range(3)
TCIFLUSH, TCOFLUSH, TCIOFLUSH = range(3)
ISIG, ICANON, ECHO, IEXTEN = 1, 2, 8, 32768
VTIME, VMIN = 5, 6


class error(Exception):
    pass


def tcgetattr(fd: Any, /, *settings: object) -> NoReturn:
    is_terminal = os.isatty(fd if isinstance(fd, int) else fd.fileno())
    raise error(errno.ENOTTY, "dlr does not control terminals" if is_terminal else os.strerror(errno.ENOTTY))


tcsetattr = tcdrain = tcflush = tcflow = tcsendbreak = tcgetwinsize = tcsetwinsize = tcgetattr
