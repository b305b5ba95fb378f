"""`pycards durak solve`."""

import contextlib
import functools
import logging
import os
import stat
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import click

from pycards import InputError, durak
from pycards.cli import inputs, progress, terminal
from pycards.cli.options import node_limit_option, rule_options, threads_option, time_limit_option
from pycards.durak.batch.pool import Answers, solve_entries
from pycards.durak.batch.workers import Workers
from pycards.durak.io.positions import Block, read_blocks
from pycards.durak.io.results import Format, FormatName, ResultFile
from pycards.durak.solver import Limits
from pycards.text import printable

if TYPE_CHECKING:
    from pycards.durak.batch.cluster import Cluster

Write = Callable[[str], None]

_SECONDS_BEFORE_BAR = 0.3  # a short run never pays for importing rich
_LABELS = {
    "1": "first player wins",
    "2": "second player wins",
    "draw": "draws",
    "unknown": "unknown (at a limit)",
    "error": "errors",
}


@click.command("solve")
@click.argument("files", nargs=-1, type=inputs.FILE, metavar="[FILE]...")
@rule_options
@time_limit_option(None, "For each position; past it the answer is 'unknown'.")
@node_limit_option
@click.option("--jobs", type=int, metavar="N", help="Searches at once.  [default: as many as fill the cores]")
@threads_option(1)
@click.option("--memory", type=int, metavar="MB", help="For all the tables together.  [default: 256 a job]")
@click.option("--format", type=click.Choice(["plain", "csv", "jsonl"]), default="plain", show_default=True)
@click.option("--all-moves", is_flag=True, help="Add every legal move's outcome (csv and jsonl).")
@click.option("--output", type=inputs.FILE, metavar="FILE", help="Write to a new file instead of stdout.")
@click.option("--resume", is_flag=True, help="Go on with the --output of an interrupted run (csv and jsonl).")
@click.option("--keep-going", is_flag=True, help="Answer a bad position with 'error' instead of stopping.")
@click.option("--scheduler", metavar="ADDRESS", help="Solve on a running Dask cluster.")
@click.option("--summary", is_flag=True, help="End with a summary on stderr even if that is not a terminal.")
def command(
    files: tuple[str, ...],
    rules: durak.Rules,
    cards: str | None,
    time_limit: float | None,
    node_limit: int | None,
    jobs: int | None,
    threads: int,
    memory: int | None,
    format: FormatName,
    all_moves: bool,
    output: str | None,
    resume: bool,
    keep_going: bool,
    scheduler: str | None,
    summary: bool,
) -> None:
    """Print who wins each position: 1, 2, draw or unknown.

    Reads the files, or standard input, in line format or judge format, or as a spreadsheet or JSON Lines.
    """
    if format == "plain" and (all_moves or resume):
        raise click.UsageError(f"{'--resume' if resume else '--all-moves'} needs --format csv or --format jsonl")
    output = None if output == "-" else output
    if resume and output is None:
        raise click.UsageError("--resume needs --output")
    terminal.make_stdout_portable()  # a redirected run can then be resumed
    layout, feed, tally = Format(format, rules, all_moves), _Feed(files, rules, cards), _Tally()

    with contextlib.ExitStack() as stack:
        cluster = None if scheduler is None else stack.enter_context(_cluster_at(scheduler))
        if cluster and jobs is None:
            jobs = max(1, cluster.threads // threads)
        with inputs.refused_as(click.UsageError):
            workers = Workers(
                Limits(time_limit, node_limit),
                jobs,
                memory,
                threads=threads,
                executor=cluster.executor if cluster else None,
                all_moves=all_moves,
                best_move=format != "plain",
            )
        file = None
        if output is not None:
            inputs.refuse_as_input(output, files)
            file = stack.enter_context(contextlib.closing(ResultFile(output, layout, resume=resume)))
        write, write_stderr = _writers(stack, file, feed, tally, workers)

        def warn(message: object) -> None:
            write_stderr(printable(str(message)) + "\n")

        def note_stored(outcome: str, error: InputError | None) -> None:
            tally.add_stored(outcome)
            if error:
                warn(error)

        if cluster:
            stack.enter_context(cluster.watched(warn))
        items = feed.items()
        if file and resume:
            items, layout = file.unanswered(items, note_stored), file.format

        # The header waits for the first record, so that a run which fails at once leaves nothing in the way.
        header = layout.header if not file or file.is_empty else ""
        for item, answers in stack.enter_context(
            contextlib.closing(solve_entries(items, workers, keep_going=keep_going))
        ):
            write(header + layout.text(item, answers))
            if isinstance(item, durak.Entry) and item.error:
                warn(item.error)
            tally.add(item, answers)
            header = ""
        write(header)

    if summary or (sys.stderr.isatty() and tally.answered > 1):
        terminal.write_stderr(tally.summary() + "\n")
    if tally.outcomes["error"]:
        raise click.exceptions.Exit(2)


@contextlib.contextmanager
def _cluster_at(address: str) -> Iterator["Cluster"]:
    try:
        from pycards.durak.batch.cluster import ClusterError, connect
    except ModuleNotFoundError as error:
        raise click.ClickException(str(error)) from None
    if not address.strip():
        raise click.UsageError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    logging.disable(logging.CRITICAL)  # Dask logs a traceback for each failure that is reported here
    try:
        with connect(address) as cluster:
            yield cluster
    except ClusterError as error:
        raise click.ClickException(str(error)) from None


class _Feed:
    """The blocks and entries of all the files in turn, and an estimate of how many there are."""

    def __init__(self, paths: Sequence[str], rules: durak.Rules, cards: str | None) -> None:
        self._paths, self._rules, self._cards = paths, rules, cards
        self._all_files = all(stat.S_ISREG(status.st_mode) for status in inputs.statuses(paths))
        self.is_typed = inputs.STDIN in (paths or [inputs.STDIN]) and sys.stdin.isatty()
        self._count = self._lines_read = 0
        self._ended = False

    def items(self) -> Iterator[Block | durak.Entry]:
        for file in inputs.open_each(self._paths):
            lines_before = self._lines_read
            for item in read_blocks(file, self._rules, self._cards):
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


class _Tally:
    """Counts what a run has solved, for its progress bar and its summary."""

    def __init__(self) -> None:
        self.outcomes: Counter[str] = Counter()
        self.answered = self._resumed = 0
        self._start = time.monotonic()
        self._slowest: tuple[float, str, int] | None = None

    def add_stored(self, outcome: str) -> None:
        self.outcomes[outcome] += 1
        self.answered = self._resumed = self._resumed + 1
        self._start = time.monotonic()

    def add(self, item: Block | durak.Entry, answers: Answers) -> None:
        self.answered += len(answers)
        if isinstance(item, durak.Entry) and item.error:
            self.outcomes["error"] += 1
            return
        self.outcomes.update(dict(zip(durak.Outcome, answers.outcome_counts(), strict=True)))
        seconds, index = answers.slowest()
        if not self._slowest or seconds > self._slowest[0]:
            self._slowest = seconds, item.source, item.line + index

    def state(self, total: int | None, status: str) -> tuple[int, int | None, str]:
        done, before = self.answered, self._resumed
        count = f"{done:,}" if total is None else f"{done:,} of {total:,}"
        left = progress.time_left(done - before, total and total - before, self._start)
        return done, total, f"{count}; {status}" if status else f"{count}, {self._rate()}{left}"

    def summary(self) -> str:
        solved, seconds = self.answered - self._resumed, time.monotonic() - self._start
        before = f", after {self._resumed:,} already done" if self._resumed else ""
        lines = [f"{solved:,} position{'s' * (solved != 1)} in {seconds:.2f} s, {self._rate()}{before}"]
        for outcome, label in _LABELS.items():
            if count := self.outcomes[outcome]:
                lines.append(f"  {label:<22}{count:>11,}{count / self.answered:>8.1%}")
        if self._slowest:
            seconds, source, line = self._slowest
            lines.append(f"  slowest: {printable(source)}:{line}, {seconds:.3f} s")
        return "\n".join(lines)

    def _rate(self) -> str:
        rate = (self.answered - self._resumed) / max(time.monotonic() - self._start, 1e-9)
        return f"{rate:,.0f} a second" if rate >= 100 else f"{rate:.3g} a second"


def _writers(
    stack: contextlib.ExitStack, file: ResultFile | None, feed: _Feed, tally: _Tally, workers: Workers
) -> tuple[Write, Write]:
    """Where results and warnings go. On a terminal, both keep clear of the progress."""
    write: Write = file.write if file else functools.partial(print, end="", flush=True)
    if not sys.stderr.isatty():
        return write, terminal.write_stderr
    monitors = workers.watch()
    if feed.is_typed:  # a bar would be in the typist's way
        line = stack.enter_context(contextlib.closing(progress.StatusLine(monitors)))
        return line.above(write), line.above(terminal.write_stderr)
    bar = progress.Bar(lambda: tally.state(feed.estimated_count(), progress.status_of(monitors)), _SECONDS_BEFORE_BAR)
    stack.callback(bar.close)
    # To `sameopenfile` on Windows, all pipes and terminals are one file.
    same_terminal = sys.stdout.isatty() and os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno())
    return bar.write_above if same_terminal and not file else write, bar.write_above
