"""`pycards durak solve`."""

import contextlib
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from pycards import durak
from pycards.cli import inputs, terminal
from pycards.cli.durak.batch.feed import Feed
from pycards.cli.durak.batch.output import OutputFile
from pycards.cli.durak.batch.plain import PlainFormat
from pycards.cli.durak.batch.tally import Tally
from pycards.cli.options import node_limit_option, rule_options, threads_option, time_limit_option
from pycards.cli.status import StatusLine
from pycards.durak.batch.entries import InFlight
from pycards.durak.batch.pool import solve_blocks
from pycards.durak.io.blocks import Block
from pycards.durak.kernel import Answers, Monitor

# What only some options need is imported where they are handled, so that one plain deal starts quickly.
if TYPE_CHECKING:
    from pycards.cli.durak.batch.records import RecordFormat

Write = Callable[[str], None]


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@rule_options
@time_limit_option(None, "For each position; past it the answer is 'unknown'.")
@node_limit_option
@click.option("--jobs", type=int, metavar="N", help="Searches at once.  [default: as many as fill the cores]")
@threads_option(1)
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
    node_limit: int | None,
    jobs: int | None,
    threads: int,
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
    layout = _format_named(format, rules, all_moves)
    feed, tally, in_flight = Feed(files, rules, cards), Tally(), InFlight()
    items = feed.items
    if resume:
        from pycards.cli.durak.batch.pairing import Pairing

        pairing = Pairing(items)
        items = pairing.unanswered()

    with contextlib.ExitStack() as stack:
        workers, executor = None, None
        if scheduler is not None:
            from pycards.cli.durak.batch import cluster

            workers = stack.enter_context(cluster.connect(scheduler))
            executor, jobs = workers.executor, max(1, workers.threads // threads) if jobs is None else jobs
        games = in_flight.games(items, keep_going=keep_going)
        monitors: list[Monitor] | None = [] if sys.stderr.isatty() else None
        try:
            batch = solve_blocks(
                games,
                jobs,
                executor,
                time_limit,
                memory,
                all_moves=all_moves,
                node_limit=node_limit,
                threads=threads,
                monitors=monitors,
            )
        except ValueError as error:
            raise click.UsageError(str(error)) from None
        stack.callback(batch.close)

        file = None
        if output is not None:
            file = stack.enter_context(contextlib.closing(OutputFile(output, files, resume=resume)))
        write, warn = _writers(stack, file, files, tally, feed, monitors)
        if workers:
            stack.enter_context(workers.watched(warn))
        if file and resume and not isinstance(layout, PlainFormat):
            from pycards.cli.durak.batch.resume import stored_outcomes

            for outcome in stored_outcomes(file, layout, pairing):
                tally.add_stored(outcome)

        # The header waits for the first record, so that a run which fails at once leaves nothing in the way.
        header = layout.header if not file or file.is_empty() else ""
        for answered in in_flight.answered(batch):
            match answered:
                case Block() as block, Answers() as answers:
                    write(header + layout.lines(block, answers))
                    tally.add_block(block, answers)
                case durak.Entry() as entry, durak.Solution() as solution:
                    write(header + layout.line(entry, solution))
                    if entry.error:
                        warn(terminal.printable(str(entry.error)) + "\n")
                    tally.add(entry, solution)
            header = ""
        write(header)

    if summary or (sys.stderr.isatty() and tally.answered > 1):
        terminal.write_stderr(tally.summary() + "\n")
    if tally.outcomes["error"]:
        raise click.exceptions.Exit(2)


def _format_named(name: str, rules: durak.Rules, all_moves: bool) -> "PlainFormat | RecordFormat":
    if name == "plain":
        return PlainFormat()
    from pycards.cli.durak.batch.records import format_named

    return format_named(name, rules, all_moves)


def _writers(
    stack: contextlib.ExitStack,
    file: OutputFile | None,
    paths: tuple[str, ...],
    tally: Tally,
    feed: Feed,
    monitors: list[Monitor] | None,
) -> tuple[Write, Write]:
    """Where results and warnings go. With monitors there is a terminal, and both keep clear of the progress."""
    write: Write = file.write if file else _write_stdout
    if monitors is None:
        return write, terminal.write_stderr
    if inputs.STDIN in (paths or [inputs.STDIN]) and sys.stdin.isatty():  # a bar would be in the typist's way
        line = stack.enter_context(contextlib.closing(StatusLine(monitors)))
        return line.above(write), line.above(terminal.write_stderr)
    from pycards.cli.durak.batch.progress import ProgressBar

    bar = stack.enter_context(contextlib.closing(ProgressBar(tally, feed.estimated_count, monitors)))
    # To `sameopenfile` on Windows, all pipes and terminals are one file.
    same_terminal = sys.stdout.isatty() and os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno())
    return bar.write_above if same_terminal and not file else write, bar.write_above


def _write_stdout(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
