"""Shows a game bout by bout, with each mistake and the better move."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence

from rich.text import Text

from pycards import durak
from pycards.cli import terminal
from pycards.cli.durak.interactive.estimates import show_note, showable
from pycards.cli.durak.interactive.screen import Screen
from pycards.cli.durak.interactive.story import bout_story

_Judged = list[tuple[int, durak.Verdict]]
"""Verdicts, each with the number of its bout."""


def show_review(game: durak.Game, cards: str, players: Sequence[str] = ("Player 1", "Player 2")) -> None:
    with _progress_bar() as progress:
        verdicts = iter(durak.review(game, progress=progress))
    screen = Screen(game.start.trump, cards, players)
    screen.position(game.start, with_rules=True)
    screen.say()
    if not game.moves:
        screen.say("No move was made, so there is nothing to review.")
        return

    rows: list[tuple[str, str | Text, Text]] = []
    judged: _Judged = []
    for number, bout in enumerate(game.bouts, 1):
        rows.append((f"{number:>3}.", screen.players[bout.leader], bout_story(screen, bout)))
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
        show_note(
            screen,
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
        told += Text.assemble(f"\n  {label}   ", move, " " * (width - len(move)), "  ", showable(screen, score))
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
    of_all = f"in {_count(len(choices), 'choice')}"
    if not mistakes:
        return f"no mistake {'' if all(verdict.exact for _, verdict in choices) else 'found '}{of_all}"
    proved = sum(verdict.exact for _, verdict in mistakes)
    counts = {"proved": proved, "estimated": len(mistakes) - proved}
    kinds = ", ".join(f"{count} {kind}" for kind, count in counts.items() if count)
    worst, _ = max(mistakes, key=lambda mistake: mistake[1].cost)
    place = f"{'the worst ' * (len(mistakes) > 1)}in bout {worst}"
    return f"{_count(len(mistakes), 'mistake')} {of_all} ({kinds}), {place}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


@contextlib.contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.progress import BarColumn

    with terminal.progress(BarColumn(bar_width=16), "{task.description}") as bar:
        task = bar.add_task("Reviewing", total=None)
        yield lambda done, moves: bar.update(
            task, completed=done, total=moves, description=f"Reviewed {done} of {moves} moves"
        )
