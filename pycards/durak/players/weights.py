"""The files that hold the bot's networks: compressed 16-bit integers, least significant byte first."""

import array
import functools
import struct
import zlib
from collections.abc import Iterable
from pathlib import Path

from pycards.durak.kernel import Networks
from pycards.durak.rules import Rules

FOLDER = Path(__file__).with_name("networks")
_STEP = 2**-9


def networks_for(rules: Rules) -> Networks:
    """Those of the named rule set that these rules are a variant of."""
    return _loaded(str(rules).split()[0])


@functools.cache
def _loaded(name: str) -> Networks:
    return Networks(unpacked((FOLDER / f"{name}.bin").read_bytes()).tobytes())


def packed(weights: Iterable[float]) -> bytes:
    steps = [round(weight / _STEP) for weight in weights]
    return zlib.compress(struct.pack(f"<{len(steps)}h", *steps), level=9)


def unpacked(data: bytes) -> "array.array[float]":
    steps = zlib.decompress(data)
    return array.array("f", [step * _STEP for step in struct.unpack(f"<{len(steps) // 2}h", steps)])
