"""Counts what a run has read and solved, for its progress bar and its summary."""

import time
from collections import Counter

from pycards import durak
from pycards.cli.terminal import printable

_LABELS = {
    "1": "first player wins",
    "2": "second player wins",
    "draw": "draws",
    "unknown": "unknown (out of time)",
    "error": "errors",
}


class Tally:
    def __init__(self) -> None:
        self.outcomes: Counter[str] = Counter()
        self.answered = 0
        self.resumed = 0
        self.start = time.monotonic()
        self._slowest: tuple[float, durak.Entry] | None = None

    def add_stored(self, outcome: str) -> None:
        self.outcomes[outcome] += 1
        self.answered += 1
        self.resumed += 1
        self.start = time.monotonic()

    def add(self, entry: durak.Entry, solution: durak.Solution) -> None:
        self.outcomes["error" if entry.error else solution.outcome] += 1
        self.answered += 1
        if not entry.error and (not self._slowest or solution.seconds > self._slowest[0]):
            self._slowest = solution.seconds, entry

    def rate(self) -> float:
        """Positions a second, in this run."""
        return (self.answered - self.resumed) / max(time.monotonic() - self.start, 1e-9)

    def summary(self) -> str:
        solved = self.answered - self.resumed
        lines = [
            f"{solved:,} position{'s' * (solved != 1)} in {time.monotonic() - self.start:.2f} s,"
            f" {rate_text(self.rate())}" + (f", after {self.resumed:,} already done" if self.resumed else "")
        ]
        for outcome, label in _LABELS.items():
            if count := self.outcomes[outcome]:
                lines.append(f"  {label:<22}{count:>11,}{count / self.answered:>8.1%}")
        if self._slowest:
            seconds, entry = self._slowest
            lines.append(f"  slowest: {printable(entry.source)}:{entry.line}, {seconds:.3f} s")
        return "\n".join(lines)


def rate_text(rate: float) -> str:
    return f"{rate:,.0f} a second" if rate >= 100 else f"{rate:.3g} a second"
