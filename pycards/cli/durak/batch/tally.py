"""Counts what a run has read and solved, for its progress bar and its summary."""

import time
from collections import Counter

from pycards import durak
from pycards.cli.terminal import printable
from pycards.durak.io.blocks import Block
from pycards.durak.kernel import Answers

_LABELS = {
    "1": "first player wins",
    "2": "second player wins",
    "draw": "draws",
    "unknown": "unknown (at a limit)",
    "error": "errors",
}


class Tally:
    def __init__(self) -> None:
        self.outcomes: Counter[str] = Counter()
        self.answered = 0
        self.resumed = 0
        self.start = time.monotonic()
        self._slowest: tuple[float, str, int] | None = None

    def add_stored(self, outcome: str) -> None:
        self.outcomes[outcome] += 1
        self.answered += 1
        self.resumed += 1
        self.start = time.monotonic()

    def add(self, entry: durak.Entry, solution: durak.Solution) -> None:
        self.outcomes["error" if entry.error else solution.outcome] += 1
        self.answered += 1
        if not entry.error:
            self._note_time(solution.seconds, entry.source, entry.line)

    def add_block(self, block: Block, answers: Answers) -> None:
        for outcome, count in zip(durak.Outcome, answers.outcome_counts(), strict=True):
            self.outcomes[outcome] += count
        self.answered += len(answers)
        seconds, index = answers.slowest()
        self._note_time(seconds, block.source, block.line + index)

    def _note_time(self, seconds: float, source: str, line: int) -> None:
        if not self._slowest or seconds > self._slowest[0]:
            self._slowest = seconds, source, line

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
            seconds, source, line = self._slowest
            lines.append(f"  slowest: {printable(source)}:{line}, {seconds:.3f} s")
        return "\n".join(lines)


def rate_text(rate: float) -> str:
    return f"{rate:,.0f} a second" if rate >= 100 else f"{rate:.3g} a second"
