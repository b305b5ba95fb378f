"""`pycards durak solve`."""

import contextlib
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator

import click

from pycards import durak
from pycards.cli import inputs, terminal
from pycards.cli.durak.batch import cluster
from pycards.cli.durak.batch.feed import Feed
from pycards.cli.durak.batch.output import OutputFile
from pycards.cli.durak.batch.pairing import Pairing
from pycards.cli.durak.batch.progress import ProgressBar
from pycards.cli.durak.batch.records import RecordFormat, format_named
from pycards.cli.durak.batch.resume import stored_outcomes
from pycards.cli.durak.batch.tally import Tally
from pycards.cli.durak.options import rule_options, time_limit_option

Write = Callable[[str], None]

# Goes through the batch in a bad entry's place, so that its error comes out in order, and as promptly as an answer.
_FINISHED_GAME = durak.Position("S", ((), ()))


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@rule_options
@time_limit_option(None, "For each position; past it the answer is 'unknown'.")
@click.option("--jobs", type=int, metavar="N", help="Searches at once.  [default: one on each core]")
@click.option("--memory", type=int, metavar="MB", help="For all the tables together.  [default: 256 a job]")
@click.option("--format", type=click.Choice(["plain", "csv", "jsonl"]), default="plain", show_default=True)
@click.option("--all-moves", is_flag=True, help="Add every legal move's outcome (csv and jsonl).")
@click.option("--output", metavar="FILE", help="Write to a new file instead of stdout.")
@click.option("--resume", is_flag=True, help="Go on with the --output of an interrupted run (csv and jsonl).")
@click.option("--keep-going", is_flag=True, help="Answer a bad position with 'error' instead of stopping.")
@click.option("--scheduler", metavar="ADDRESS", help="Solve on a running Dask cluster.")
@click.option("--summary", is_flag=True, help="End with a summary on stderr even if that is not a terminal.")
def solve(
    files: tuple[str, ...],
    rules: durak.Rules,
    cards: str | None,
    time_limit: float | None,
    jobs: int | None,
    memory: int | None,
    format: str,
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
    layout = format_named(format, rules, all_moves)
    feed, tally = Feed(files, rules, cards), Tally()
    pairing = Pairing(feed.entries)
    in_flight: deque[durak.Entry] = deque()

    with contextlib.ExitStack() as stack:
        workers, executor = None, None
        if scheduler is not None:
            workers = stack.enter_context(cluster.connect(scheduler))
            executor, jobs = workers.executor, workers.threads if jobs is None else jobs
        positions = _positions(pairing.unanswered(), in_flight, keep_going)
        try:
            solutions = durak.solve_many(positions, jobs, executor, time_limit, memory, all_moves=all_moves)
        except ValueError as error:
            raise click.UsageError(str(error)) from None
        stack.callback(solutions.close)

        file = None
        if output is not None:
            file = stack.enter_context(contextlib.closing(OutputFile(output, files, resume=resume)))
        write, warn = _writers(stack, file, files, tally, feed)
        if workers:
            stack.enter_context(workers.watched(warn))
        if file and resume and isinstance(layout, RecordFormat):
            for outcome in stored_outcomes(file, layout, pairing):
                tally.add_stored(outcome)

        # The header waits for the first record, so that a run which fails at once leaves nothing in the way.
        header = layout.header if not file or file.is_empty() else ""
        for solution in solutions:
            entry = in_flight.popleft()
            write(header + layout.line(entry, solution))
            header = ""
            if entry.error:
                warn(terminal.printable(str(entry.error)) + "\n")
            tally.add(entry, solution)
        write(header)

    if summary or (sys.stderr.isatty() and tally.answered > 1):
        terminal.write_stderr(tally.summary() + "\n")
    if tally.outcomes["error"]:
        raise click.exceptions.Exit(2)


def _positions(
    entries: Iterator[durak.Entry], in_flight: deque[durak.Entry], keep_going: bool
) -> Iterator[durak.Position]:
    for entry in entries:
        if entry.error and not keep_going:
            raise entry.error
        in_flight.append(entry)
        yield entry.position or _FINISHED_GAME


def _writers(
    stack: contextlib.ExitStack, file: OutputFile | None, paths: tuple[str, ...], tally: Tally, feed: Feed
) -> tuple[Write, Write]:
    """Where results and warnings go. On a terminal that nobody is typing into, both keep clear of a progress bar."""
    write: Write = file.write if file else _write_stdout
    if not sys.stderr.isatty() or (inputs.STDIN in (paths or [inputs.STDIN]) and sys.stdin.isatty()):
        return write, terminal.write_stderr
    bar = stack.enter_context(contextlib.closing(ProgressBar(tally, feed.estimated_count)))
    # To `sameopenfile` on Windows, all pipes and terminals are one file.
    same_terminal = sys.stdout.isatty() and os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno())
    return bar.write_above if same_terminal and not file else write, bar.write_above


def _write_stdout(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
