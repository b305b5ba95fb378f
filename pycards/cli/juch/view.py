"""Draws what `pycards juch --explain` shows."""

from collections.abc import Iterable, Iterator

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from pycards import juch
from pycards.cli import terminal

CHEAT_STYLE, EXPOSURE_STYLE = "bold red", "bold yellow"


def show(reports: Iterable[juch.Report | None]) -> None:
    console = terminal.console()
    for number, report in enumerate(reports, 1):
        console.print(f"Game {number}: {report.verdict if report else 'error'}", style="bold")
        for part in _explanation(report) if report else ():
            console.print(part)
        console.print()


def _explanation(report: juch.Report) -> Iterator[RenderableType]:
    for player, hand in enumerate(report.hands, 1):
        yield f"Player {player} held {' '.join(hand)}"
    yield _table_of_tricks(report)
    yield Text.assemble("> led   ", ("! cheated", CHEAT_STYLE), "   ", ("* exposed a cheat", EXPOSURE_STYLE))
    trick_of = {card: number for number, trick in enumerate(report.tricks, 1) for card in trick.cards}
    for cheat in report.cheats:
        yield (
            f"Player {cheat.player + 1} played {cheat.card} on {report.tricks[cheat.trick].cards[0]} in trick "
            f"{cheat.trick + 1}, yet had {cheat.exposed_by} to play in trick {trick_of[cheat.exposed_by]}."
        )


def _table_of_tricks(report: juch.Report) -> Table:
    players = range(len(report.hands))
    table = Table("Trick", *(f"Player {player + 1}" for player in players), "Taken by", box=box.ROUNDED)
    for number, trick in enumerate(report.tricks, 1):
        cards = [trick.cards[player - trick.leader] for player in players]
        table.add_row(str(number), *(_marked(card, trick, report.cheats) for card in cards), str(trick.winner + 1))
    return table


def _marked(card: str, trick: juch.Trick, cheats: tuple[juch.Cheat, ...]) -> Text:
    marked = Text(f"> {card}" if card == trick.cards[0] else f"  {card}")
    if any(card == cheat.exposed_by for cheat in cheats):
        marked.append("*").stylize(EXPOSURE_STYLE, 2)
    if any(card == cheat.card for cheat in cheats):
        marked.append("!").stylize(CHEAT_STYLE, 2)
    return marked
