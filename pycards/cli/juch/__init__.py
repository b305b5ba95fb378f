"""`pycards juch`: judges games, explains them, or writes a contest test."""

import io
import sys
from collections.abc import Iterator, Sequence

import click

from pycards import InputError, juch
from pycards.cli import inputs, terminal


@click.command("juch")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--explain", is_flag=True, help="Show each game's hands, tricks and cheats.")
@click.option("--keep-going", is_flag=True, help="Print 'error' for a bad game and go on; the exit status is still 2.")
@click.option("--generate", type=click.IntRange(min=0), metavar="N", help="Write a contest test of N games instead.")
@click.option("--seed", type=int, help="Make --generate write the same games each time.")
def command(files: Sequence[str], explain: bool, keep_going: bool, generate: int | None, seed: int | None) -> None:
    """Find who failed to follow suit in games of Juch.

    Each FILE has the number of games, which may be left out, then a line for each game with its 32 cards in the order
    played. With no FILE, or with -, standard input is read.
    """
    if generate is None:
        if seed is not None:
            raise click.UsageError("--seed needs --generate.")
        _judge(files, explain, keep_going)
    elif files or explain or keep_going:
        raise click.UsageError("--generate writes games, so it takes no FILE, --explain or --keep-going.")
    else:
        print(generate)
        _print_lines(juch.random_games(generate, seed))


def _judge(paths: Sequence[str], explain: bool, keep_going: bool) -> None:
    failed = False

    def report_error(error: InputError) -> None:
        nonlocal failed
        failed = True
        terminal.report_error(error)

    on_error = report_error if keep_going else None
    for file in inputs.open_each(paths):
        if explain:
            from pycards.cli.juch import view

            view.show(juch.reports(file, on_error=on_error))
        else:
            with _FlushingReader(file) as reader:
                _print_lines(juch.verdicts(reader, on_error=on_error))
    if failed:
        raise click.exceptions.Exit(2)


def _print_lines(lines: Iterator[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)


class _FlushingReader(io.BufferedReader):
    """Sends out the answers so far before each wait for input, which is far cheaper than after each answer."""

    def read1(self, size: int = -1, /) -> bytes:
        sys.stdout.flush()
        return super().read1(size)
