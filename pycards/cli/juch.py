"""`pycards juch`: judges games, explains them, or writes a contest test."""

import io
import sys
from collections.abc import Iterable, Iterator, Sequence

import click

from pycards import InputError, juch
from pycards.cli import inputs, terminal

_MOST_GAMES_IN_A_TEST = 1000  # by the contest's rules
_CHEAT_STYLE, _EXPOSURE_STYLE = "bold red", "bold yellow"


@click.command("juch")
@click.argument("files", nargs=-1, type=inputs.FILE, metavar="[FILE]...")
@click.option("--explain", is_flag=True, help="Show each game's hands, tricks and cheats.")
@click.option("--keep-going", is_flag=True, help="Print 'error' for a bad game and go on; the exit status is still 2.")
@click.option(
    "--generate",
    type=click.IntRange(1, _MOST_GAMES_IN_A_TEST),
    metavar="N",
    help="Write a contest test of N games instead.",
)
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
            _explain(juch.reports(file, on_error=on_error))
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


def _explain(reports: Iterable[juch.Report | None]) -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    def marked(card: str, trick: juch.Trick, cheats: tuple[juch.Cheat, ...]) -> Text:
        text = Text(f"> {card}" if card == trick.cards[0] else f"  {card}")
        if any(card == cheat.exposed_by for cheat in cheats):
            text.append("*").stylize(_EXPOSURE_STYLE, 2)
        if any(card == cheat.card for cheat in cheats):
            text.append("!").stylize(_CHEAT_STYLE, 2)
        return text

    def show(report: juch.Report) -> None:
        players = range(len(report.hands))
        for player in players:
            console.print(f"Player {player + 1} held {' '.join(report.hands[player])}")
        table = Table("Trick", *(f"Player {player + 1}" for player in players), "Taken by", box=box.ROUNDED)
        for number, trick in enumerate(report.tricks, 1):
            cards = [marked(trick.cards[player - trick.leader], trick, report.cheats) for player in players]
            table.add_row(str(number), *cards, str(trick.winner + 1))
        console.print(table)
        console.print(
            Text.assemble("> led   ", ("! cheated", _CHEAT_STYLE), "   ", ("* exposed a cheat", _EXPOSURE_STYLE))
        )
        trick_of = {card: number for number, trick in enumerate(report.tricks, 1) for card in trick.cards}
        for cheat in report.cheats:
            console.print(
                f"Player {cheat.player + 1} played {cheat.card} on {report.tricks[cheat.trick].cards[0]} in trick "
                f"{cheat.trick + 1}, yet had {cheat.exposed_by} to play in trick {trick_of[cheat.exposed_by]}."
            )

    console = terminal.console()
    for number, report in enumerate(reports, 1):
        console.print(f"Game {number}: {report.verdict if report else 'error'}", style="bold")
        if report:
            show(report)
        console.print()
