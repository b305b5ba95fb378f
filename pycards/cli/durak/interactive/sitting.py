"""A game together with how a person plays it, and the files from which one starts."""

import contextlib
import io
import re
from dataclasses import dataclass

from pycards import InputError, durak, text
from pycards.cli import inputs

# What tells a record from a file of positions, and then what a `Game` does not keep of it.
_RECORD = r"^(?:durak game\W+version|rules\W+(?:durnius|podkidnoy|perevodnoy)\b)"
_CARDS = r"^cards\W+(en|lt|ru)\b"
_SEAT = r"^# You are player ([12])"
_LEVEL = rf"^# You are player .* level is ({'|'.join(durak.Bot.LEVELS)})\b"


@dataclass
class Sitting:
    game: durak.Game
    seat: int | None = None
    """The person's, once that is settled."""
    level: str | None = None
    cards: str = "en"
    resumed_from: str | None = None

    def record(self) -> str:
        """The game's record, with a comment from which `read_sitting` learns who plays it."""
        title, _, rest = self.game.text(self.cards).partition("\n")
        level = f", and the computer's level is {self.level}" if self.level else ""
        comment = "" if self.seat is None else f"# You are player {self.seat + 1}{level}.\n"
        return f"{title}\n{comment}{rest}\n"


def read_sitting(path: str, rules: durak.Rules, cards: str | None, hidden: bool) -> Sitting:
    """The game whose record the file holds, or a new one from its first position."""
    for raw in inputs.open_each([path]):
        file = io.BufferedReader(raw)
        head = _lines_in(file.peek())
        if _found(_RECORD, head) is not None:
            return _resumed(durak.read_game(file), head, path, rules, cards, hidden)
        for position in durak.read(file, rules, cards):
            return Sitting(durak.Game(position, open_hands=not hidden), cards=cards or "en")
    raise InputError("there is no position", path)


def _resumed(game: durak.Game, head: str, path: str, rules: durak.Rules, cards: str | None, hidden: bool) -> Sitting:
    if hidden and game.open_hands:
        raise InputError("this game has open hands, so it cannot go on with --hidden", path)
    if rules not in (durak.DURNIUS, game.start.rules):
        raise InputError(f"this game's rules are {game.start.rules}, not {rules}", path)
    seat = _found(_SEAT, head)
    level = None if game.open_hands else _found(_LEVEL, head)
    return Sitting(game, int(seat) - 1 if seat else None, level, cards or _found(_CARDS, head) or "en", path)


def _lines_in(start: bytes) -> str:
    """The start of a file, decoded as a reader will decode it."""
    lines = []
    with contextlib.suppress(InputError):  # the reader will meet the fault too, and knows its place
        for _, line in text.lines(io.BytesIO(start)):
            lines.append(" ".join(line.split()))
    return "\n".join(lines)


def _found(pattern: str, head: str) -> str | None:
    found = re.search(pattern, head, re.IGNORECASE | re.MULTILINE)
    return found[found.lastindex or 0].lower() if found else None
