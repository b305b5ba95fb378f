"""Writes a game's record: a few headings, then a bout to a line."""

from collections.abc import Sequence

from pycards.durak.bouts import Bout, is_defence
from pycards.durak.position import Outcome, Position

VERSION = 1
"""Raise it with any change that an earlier release would misread or refuse."""

_ENDINGS = {Outcome.FIRST: "# Player 1 wins.", Outcome.SECOND: "# Player 2 wins.", Outcome.DRAW: "# A draw."}


def record_text(start: Position, open_hands: bool, bouts: Sequence[Bout], outcome: Outcome | None, cards: str) -> str:
    lines = [
        f"Durak game, version {VERSION}",
        f"rules {start.rules}",
        f"cards {cards}",
        f"hands {'open' if open_hands else 'hidden'}",
        f"deal {start.text(cards=cards)}",
    ]
    for number, bout in enumerate(bouts, 1):
        lines.append(f"{number:>2}. {_moves_text(bout, cards):<42} # player {bout.leader + 1} leads")
    return "\n".join([*lines, _ENDINGS[outcome]] if outcome else lines)


def _moves_text(bout: Bout, cards: str) -> str:
    """The moves in order. A card that beats the one just before it follows a slash; others follow the word `beat`."""
    text, was_defence = "", False
    for count, (position, move) in enumerate(zip(bout.positions, bout.moves, strict=False), 1):
        if position.adding and move == "done" and count < len(bout.moves):
            continue  # the defender's reply says as much
        defends = is_defence(position, move)
        if not defends or was_defence:
            text += " "
        else:
            text += "/" if text and len(position.attacks) == len(position.defences) + 1 else " beat "
        text += move.text(cards)
        was_defence = defends
    return text.lstrip()
