"""Helpers for the tests of reading files."""

import io

import pytest

from pycards import InputError, durak


def opened(data):
    return io.BytesIO(data) if isinstance(data, bytes) else io.StringIO(data)


def read(data, **options):
    return list(durak.read(opened(data), **options))


def refusal(data, **options):
    with pytest.raises(InputError) as caught:
        read(data, **options)
    return str(caught.value).removeprefix("<input>:")


def entries(data, **options):
    """Each position in line format, and for each bad one the number of its first line."""
    return [entry.line if entry.error else str(entry.position) for entry in durak.read_entries(opened(data), **options)]


class SlowPipe(io.RawIOBase):
    """Gives a line at a time, and counts them."""

    def __init__(self, text):
        self.lines = text.encode().splitlines(keepends=True)
        self.given = 0

    def read(self, size):
        self.given += 1
        return b"".join(self.lines[self.given - 1 : self.given])
