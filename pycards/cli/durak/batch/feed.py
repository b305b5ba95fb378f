"""The input of `solve`: the blocks and entries of all its files in turn, and an estimate of how many there are."""

import functools
import os
import stat
from collections.abc import Iterator, Sequence

from pycards import durak
from pycards.cli import inputs
from pycards.durak.io.blocks import Block
from pycards.durak.io.positions import read_blocks


class Feed:
    def __init__(self, paths: Sequence[str], rules: durak.Rules, cards: str | None) -> None:
        self._paths = paths
        self._all_files = all(stat.S_ISREG(status.st_mode) for status in inputs.statuses(paths))
        self._count = 0
        self._lines_read = 0
        self._ended = False
        self.items = self._read(rules, cards)

    def _read(self, rules: durak.Rules, cards: str | None) -> Iterator[Block | durak.Entry]:
        for file in inputs.open_each(self._paths):
            lines_before = self._lines_read
            for item in read_blocks(file, rules, cards):
                count = len(item.games) if isinstance(item, Block) else 1
                self._lines_read = lines_before + item.line + count - 1
                self._count += count  # last, since another thread divides by the lines once there is a count
                yield item
        self._ended = True

    def estimated_count(self) -> int | None:
        """Exact once the input has ended; until then, unknown for a pipe."""
        if self._ended:
            return self._count
        if not (self._all_files and self._count and hasattr(os, "pread")):
            return None
        return max(self._count, self._count * self._line_total // self._lines_read)

    @functools.cached_property
    def _line_total(self) -> int:
        total = 0
        for file in inputs.open_each(self._paths):
            # pread leaves alone the position in stdin, which the reader shares.
            for offset in range(0, os.fstat(file.fileno()).st_size, 1 << 20):
                total += os.pread(file.fileno(), 1 << 20, offset).count(b"\n")
        return total
