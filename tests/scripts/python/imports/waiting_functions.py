"""A library's functions, and a package's own modules, are there though they wait until they are used."""

import colorsys
import json
import tokenize
import typing
import unittest

print(json.decoder.JSONDecodeError is json.JSONDecodeError, json.scanner.__name__, unittest.util.__name__)
print(hasattr(json, "absent"), json.dumps([1]), json.loads("[2]"))
print("rgb_to_hsv" in colorsys.rgb_to_hls.__globals__, colorsys.hls_to_rgb.__code__.co_firstlineno > 50)
print(tokenize.open is open, tokenize._builtin_open is open)
print(typing.Optional, typing.Literal[1], typing.Tuple, isinstance(1, typing.SupportsIndex))

import asyncio
import decimal

print(asyncio.Lock is asyncio.locks.Lock, "TaskGroup" in dir(asyncio), asyncio.FrameCallGraphEntry.__match_args__)
print(decimal.Decimal("1.10") + 1)
