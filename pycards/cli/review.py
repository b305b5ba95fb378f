"""`pycards durak review`: a game bout by bout, with each mistake and the better move."""

import contextlib
from collections.abc import Sequence

import click
from rich.text import Text

from pycards import durak
from pycards.cli import inputs
from pycards.cli.progress import Bar
from pycards.cli.screen import Screen, count
from pycards.durak.io.records import read_record

_GRAPH_HEIGHT = 4
_BOUTS_OF_A_PUNISHMENT = 4

_Judged = list[tuple[int, durak.Verdict]]
"""Verdicts, each with the number of its bout."""


@click.command("review")
@click.argument("file", type=inputs.FILE)
@click.option("--cards", type=click.Choice(["en", "lt", "ru"]), help="The card names to show.  [default: the record's]")
def command(file: str, cards: str | None) -> None:
    """Show a game bout by bout, with each mistake and the better move.

    FILE, or - for standard input, is a record as `play` or `follow` keeps it, or one that you type:

    \b
      rules podkidnoy
      deal C | 6H 8H AS | 9H 7D KS | 6D 7C
      8H/9H
      7D take
    """
    for opened in inputs.open_each([file]):
        game, notation, _ = read_record(opened)
        show_review(game, cards or notation, seat=game.seat)


def show_review(
    game: durak.Game, cards: str, players: Sequence[str] = ("Player 1", "Player 2"), seat: int | None = None
) -> durak.Review:
    """The graph is of the `seat`, or else there is one for each."""
    done, moves = [0], len(game.moves)
    with contextlib.closing(Bar(lambda: (done[-1], moves, f"Reviewed {done[-1]} of {moves} moves"))):
        review = durak.review(game, progress=lambda judged, _: done.append(judged))
    screen = Screen(game.start.trump, cards, players)
    if isinstance(game.start, durak.View):
        screen.view(game.start, with_the_rest=False)
    else:
        screen.position(game.start, with_rules=True)
    screen.say()
    if not game.moves:
        screen.say("No move was made, so there is nothing to review.")
        return review

    rows: list[tuple[str, str | Text, Text]] = []
    judged: _Judged = []
    verdicts = enumerate(review)
    for number, bout in enumerate(game.bouts, 1):
        rows.append((f"{number:>3}.", screen.players[bout.leader], screen.bout(bout)))
        for position, (index, verdict) in zip(bout.positions[:-1], verdicts, strict=False):
            judged += [(number, verdict)] * bool(verdict.score)
            if verdict.better:
                told = _mistake(screen, position, verdict)
                told += _punishment(screen, review.punishment(index), number) if verdict.exact else ""
                rows.append(("", Text("Mistake", style="bold yellow"), told))
    screen.rows(rows)
    screen.say(_ending(screen, game))
    for each in (0, 1) if seat is None else (seat,):
        _graph(screen, review, each)
    screen.say()
    screen.rows((screen.players[each], _summary(judged, each)) for each in (0, 1) if game.seat in (each, None))
    if not all(verdict.exact for _, verdict in judged):
        basis = "with open hands" if game.open_hands else "from what the player could see"
        screen.note(
            f"A percentage is an estimate of the score, {basis}: a win is 100% and a draw 50%."
            " Small differences, and those within the noise (±), are not counted as mistakes.",
        )
    return review


def _graph(screen: Screen, review: durak.Review, seat: int) -> None:
    """A column for each bout, with its number below, or a ! for a mistake. A long game has a graph for each part."""
    scores, mistakes, blocks = review.scores(seat), review.mistakes(seat), " ▁▂▃▄▅▆▇█" if screen.has_symbols else " .:#"
    full, at_once = len(blocks) - 1, max(1, (screen.console.width - 6) // 3)
    if len(scores) > 1:
        screen.say(f"\n{screen.players[seat]}, the score by bout{' (! is a mistake)' * bool(mistakes)}:")
    for first in range(0, len(scores) if len(scores) > 1 else 0, at_once):
        bouts = range(len(scores))[first : first + at_once]
        for row in reversed(range(_GRAPH_HEIGHT)):
            heights = (round((scores[bout] * _GRAPH_HEIGHT - row) * full) for bout in bouts)
            columns = " ".join(2 * blocks[min(max(height, 0), full)] for height in heights)
            screen.say(f"{100 * (row + 1) // _GRAPH_HEIGHT:>4}% {columns}".rstrip())
        screen.say(" " * 5, "".join(f"{'!' * (bout in mistakes) + str(bout + 1):>3}" for bout in bouts))


def _punishment(screen: Screen, game: durak.Game, number: int) -> Text:
    """From the bout of this number on, as perfect play would have gone."""
    bouts = game.bouts[number - 1 :]
    lines = [
        Text.assemble(f"{screen.players[bout.leader].lower()}: ", screen.bout(bout))
        for bout in bouts[:_BOUTS_OF_A_PUNISHMENT]
    ]
    if game.outcome:
        later = f"after {count(len(bouts) - len(lines), 'more bout')}, " * (len(bouts) > len(lines))
        lines.append(Text(later + screen.outcome(game.outcome)))
    return Text("\n  then     ") + Text("\n" + " " * 11).join(lines)


def _mistake(screen: Screen, position: durak.Position | durak.View, verdict: durak.Verdict) -> Text:
    assert verdict.better
    told = Text(f"by {screen.players[verdict.seat].lower()}")
    if position.attacks:
        told += Text(", on ") + screen.table(position.attacks, position.defences) + ", taken" * position.taking
    hand = position.hand if isinstance(position, durak.View) else position.hands[verdict.seat]
    told += Text("\n  holding  ") + screen.cards(hand)
    played, better = screen.move(verdict.move), screen.move(verdict.better)
    width = max(len(played), len(better))
    for label, move, score in (("played", played, verdict.score), ("better", better, verdict.better_score)):
        told += Text.assemble(f"\n  {label}   ", move, " " * (width - len(move)), "  ", screen.showable(score))
    return told


def _ending(screen: Screen, game: durak.Game) -> str:
    if game.outcome is None:
        return "The game is not finished."
    is_repeated = game.outcome is durak.Outcome.DRAW and not (game.position and game.position.outcome)
    return f"The game is {screen.outcome(game.outcome)}{' by repetition' * is_repeated}."


def _summary(judged: _Judged, seat: int) -> str:
    choices = [(number, verdict) for number, verdict in judged if verdict.seat == seat]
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
