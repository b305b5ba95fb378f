"""Chooses between the two builds of the kernel. PYCARDS_KERNEL=portable forces the one that runs anywhere."""

import os
from typing import TYPE_CHECKING

from pycards._cpu import runs_avx2_build

__all__ = [
    "KERNEL",
    "Answers",
    "Cancellation",
    "Game",
    "Games",
    "LineReader",
    "LineWriter",
    "Monitor",
    "Networks",
    "Refusal",
    "Solver",
    "deck_numbers",
]

KERNEL = "avx2" if runs_avx2_build() and os.environ.get("PYCARDS_KERNEL") != "portable" else "portable"

if TYPE_CHECKING or KERNEL == "portable":
    from pycards._durak import (
        Answers,
        Cancellation,
        Game,
        Games,
        LineReader,
        LineWriter,
        Monitor,
        Networks,
        Refusal,
        Solver,
        deck_numbers,
    )
else:
    from pycards._durak_avx2 import (
        Answers,
        Cancellation,
        Game,
        Games,
        LineReader,
        LineWriter,
        Monitor,
        Networks,
        Refusal,
        Solver,
        deck_numbers,
    )
