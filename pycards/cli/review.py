"""`pycards durak review`: a game bout by bout, with each mistake and the better move."""

import contextlib
from collections.abc import Sequence

import click
from rich.text import Text

from pycards import durak
from pycards.cli import inputs
from pycards.cli.progress import Bar
from pycards.cli.screen import Screen, count

_Judged = list[tuple[int, durak.Verdict]]
"""Verdicts, each with the number of its bout."""


@click.command("review")
@click.argument("file", type=inputs.FILE)
@click.option("--cards", type=click.Choice(["en", "lt", "ru"]), default="en", help="The card names to show.")
def command(file: str, cards: str) -> None:
    """Show a game bout by bout, with each mistake and the better move.

    FILE, or - for standard input, is a record as `play --save` writes it, or one that you type:

    \b
      rules podkidnoy
      deal C | 6H 8H AS | 9H 7D KS | 6D 7C
      8H/9H
      7D take
    """
    for opened in inputs.open_each([file]):
        show_review(durak.read_game(opened), cards)


def show_review(game: durak.Game, cards: str, players: Sequence[str] = ("Player 1", "Player 2")) -> None:
    done, moves = [0], len(game.moves)
    with contextlib.closing(Bar(lambda: (done[-1], moves, f"Reviewed {done[-1]} of {moves} moves"))):
        verdicts = iter(durak.review(game, progress=lambda judged, _: done.append(judged)))
    screen = Screen(game.start.trump, cards, players)
    screen.position(game.start, with_rules=True)
    screen.say()
    if not game.moves:
        screen.say("No move was made, so there is nothing to review.")
        return

    rows: list[tuple[str, str | Text, Text]] = []
    judged: _Judged = []
    for number, bout in enumerate(game.bouts, 1):
        rows.append((f"{number:>3}.", screen.players[bout.leader], screen.bout(bout)))
        for position, verdict in zip(bout.positions[:-1], verdicts, strict=False):
            judged.append((number, verdict))
            if verdict.better:
                rows.append(("", Text("Mistake", style="bold yellow"), _mistake(screen, position, verdict)))
    screen.rows(rows)
    screen.say(_ending(screen, game))
    screen.say()
    screen.rows((screen.players[seat], _summary(judged, seat)) for seat in (0, 1))
    if not all(verdict.exact for _, verdict in judged):
        basis = "with open hands" if game.open_hands else "from what the player could see"
        screen.note(
            f"A percentage is an estimate of the score, {basis}: a win is 100% and a draw 50%."
            " Small differences, and those within the noise (±), are not counted as mistakes.",
        )


def _mistake(screen: Screen, position: durak.Position, verdict: durak.Verdict) -> Text:
    assert verdict.better
    told = Text(f"by {screen.players[verdict.seat].lower()}")
    if position.attacks:
        told += Text(", on ") + screen.table(position.attacks, position.defences) + ", taken" * position.taking
    told += Text("\n  holding  ") + screen.cards(position.hands[verdict.seat])
    played, better = screen.move(verdict.move), screen.move(verdict.better)
    width = max(len(played), len(better))
    for label, move, score in (("played", played, verdict.score), ("better", better, verdict.better_score)):
        told += Text.assemble(f"\n  {label}   ", move, " " * (width - len(move)), "  ", screen.showable(score))
    return told


def _ending(screen: Screen, game: durak.Game) -> str:
    if game.outcome is None:
        return "The game is not finished."
    return f"The game is {screen.outcome(game.outcome)}{'' if game.position.outcome else ' by repetition'}."


def _summary(judged: _Judged, seat: int) -> str:
    choices = [(number, verdict) for number, verdict in judged if verdict.seat == seat and verdict.score]
    mistakes = [(number, verdict) for number, verdict in choices if verdict.better]
    if not choices:
        return "had no choice to make"
    of_all = f"in {count(len(choices), 'choice')}"
    if not mistakes:
        return f"no mistake {'' if all(verdict.exact for _, verdict in choices) else 'found '}{of_all}"
    proved = sum(verdict.exact for _, verdict in mistakes)
    counts = {"proved": proved, "estimated": len(mistakes) - proved}
    kinds = ", ".join(f"{number} {kind}" for kind, number in counts.items() if number)
    worst, _ = max(mistakes, key=lambda mistake: mistake[1].cost)
    place = f"{'the worst ' * (len(mistakes) > 1)}in bout {worst}"
    return f"{count(len(mistakes), 'mistake')} {of_all} ({kinds}), {place}"
