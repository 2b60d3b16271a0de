"""What packages use of the modules that they import in case the system is needed."""

import bz2
import ctypes
import faulthandler
import importlib.util
import io
import mmap
import tarfile
import termios
import time
import tty

print(ctypes.sizeof(ctypes.c_long), ctypes.sizeof(ctypes.c_uint16(1)), ctypes.c_int32 is ctypes.c_int)
print(ctypes.c_int32(2**31), ctypes.c_uint8(-1).value, ctypes.c_float(0.1).value, ctypes.c_bool(3), bool(ctypes.c_int()))
print(ctypes.c_float(1e300).value, ctypes.c_uint64(-1).value)
try:
    ctypes.CDLL("no such library")
except OSError:
    print("no library")

print(faulthandler.is_enabled(), faulthandler.enable(2), faulthandler.is_enabled(), faulthandler.disable())
try:
    tty.setraw(10**6)
except termios.error:
    print("no terminal")
print(isinstance(b"", mmap.mmap | bz2.BZ2File), "strftime" in dir(time), "sleep" in dir(time), "bz2" in dir(time))
print(len(importlib.util.source_hash(b"a")), importlib.util.source_hash(b"a") == importlib.util.source_hash(b"b"))

with tarfile.open(fileobj=(archive := io.BytesIO()), mode="w") as plain:
    plain.addfile(tarfile.TarInfo("empty"))
print(tarfile.open(fileobj=io.BytesIO(archive.getvalue())).getnames())

import ftplib, http.server, imaplib, poplib, smtplib, wsgiref.simple_server, wsgiref.util

wsgiref.util.setup_testing_defaults(request := {})
print(wsgiref.util.request_uri(request), http.server.BaseHTTPRequestHandler.responses[404][0], smtplib.quoteaddr("a@b"))
