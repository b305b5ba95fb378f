"""Juch, a trick-taking game for four: finds who failed to follow suit.

In the kernel a game is bytes, a card's number for each turn.
"""

import operator
import random
import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from pycards import _juch, pickles, text
from pycards.errors import InputError

__all__ = ["Cheat", "Report", "Trick", "check", "random_games", "reports", "verdicts"]

ErrorHandler = Callable[[InputError], object]

_PLAYERS = 4
_GAME_LENGTH = len(_juch.CARD_NAMES)
_NUMBERS = {name: number for number, name in enumerate(_juch.CARD_NAMES)}
# French suits stand for the German ones in the usual way.
_SUIT_SYMBOLS = str.maketrans("♥♡❤♦♢🔔♠♤🍃♣♧🌰", "HHHBBBLLLAAA")
# Cleaning turns a thousands separator into a space.
_COUNT = re.compile(r"[0-9]{1,18}|[0-9]{1,3}( [0-9]{3}){1,5}")


class Trick(NamedTuple):
    """Four cards in the order played, clockwise from the leader."""

    leader: int
    cards: tuple[str, ...]
    winner: int


class Cheat(NamedTuple):
    """A failure to follow suit. `exposed_by` is the next card of the led suit that the same player played."""

    player: int
    trick: int
    card: str
    exposed_by: str


class Report(NamedTuple):
    """The hands as dealt, the tricks, the cheats in the order committed, and the judge's line."""

    hands: tuple[tuple[str, ...], ...]
    tricks: tuple[Trick, ...]
    cheats: tuple[Cheat, ...]
    verdict: str


def check(game: str) -> Report:
    """Judge one game, given as its 32 cards in the order played. Anything else raises `InputError`."""
    if not isinstance(game, str):
        raise TypeError(f"expected a game as text, not {type(game).__name__}")
    return _report(_parse(" ".join(map(text.clean, game.splitlines()))))


def verdicts(source: text.Source, *, on_error: ErrorHandler | None = None) -> Iterator[str]:
    """The judge's line for each game in a path or an open file, lazily.

    A bad game or a wrong count raises `InputError`, after the lines before it. If `on_error` is given, it gets the
    error instead and reading goes on, with "error" in the place of each bad game.
    """
    for games in _read(source, on_error):
        yield from ["error"] if games is None else _juch.verdicts(games)


def reports(source: text.Source, *, on_error: ErrorHandler | None = None) -> Iterator[Report | None]:
    """Like `verdicts`, but a whole `Report` for each game, and None where that gives "error"."""
    for games in _read(source, on_error):
        if games is None:
            yield None
        else:
            for start in range(0, len(games), _GAME_LENGTH):
                yield _report(games[start : start + _GAME_LENGTH])


def random_games(count: int, seed: int | None = None, cheats: float = 0.5) -> Iterator[str]:
    """Played games as text, lazily. Each has a cheat, or several, with the probability `cheats`.

    A seed gives the same games on every platform.
    """
    if operator.index(count) < 0:
        raise InputError("the number of games cannot be negative")
    if not 0 <= cheats <= 1:
        raise InputError("the share of games with a cheat must be from 0 to 1")
    chance = random.Random(seed)
    games = (_juch.random_game(chance.getrandbits(64), chance.random() < cheats) for _ in range(count))
    return (" ".join(_names(game)) for game in games)


def _report(game: bytes) -> Report:
    hands, leaders, cheats = _juch.explain(game)
    cards = _names(game)
    return Report(
        hands=tuple(_names(hand) for hand in hands),
        tricks=tuple(
            Trick(leader, cards[_PLAYERS * trick : _PLAYERS * (trick + 1)], winner)
            for trick, (leader, winner) in enumerate(pairwise(leaders))
        ),
        cheats=tuple(Cheat(player, turn // _PLAYERS, cards[turn], cards[later]) for player, turn, later in cheats),
        verdict=_juch.verdicts(game)[0],
    )


def _names(game: bytes) -> tuple[str, ...]:
    return tuple([_juch.CARD_NAMES[card] for card in game])


def _parse(cleaned: str) -> bytes:
    """The game in a text that has been through `text.clean`."""
    if _COUNT.fullmatch(cleaned):
        raise InputError("a number is not a game; the count of games belongs on a file's first line")
    game = bytes([_NUMBERS[word] if word in _NUMBERS else _respelled(word) for word in cleaned.split()])
    if fault := _juch.fault(game):
        raise InputError(fault)
    return game


def _respelled(word: str) -> int:
    name = word.replace("10", "T").translate(_SUIT_SYMBOLS)
    if name in _NUMBERS:
        return _NUMBERS[name]
    raise InputError(f"unknown card {text.quote(word)}: write a rank (7 8 9 T J Q K A), then a suit (H B L A)")


def _has_card(cleaned: str) -> bool:
    """Or one of another deck."""
    return re.search(r"\b((10|[789TJQKA])[HBLA])+\b|\b[6-9][A-Z]\b", cleaned.translate(_SUIT_SYMBOLS)) is not None


def _read(source: text.Source, on_error: ErrorHandler | None) -> Iterator[bytes | None]:
    """A file's games, many at a time. If `on_error` takes the errors, None stands for each bad game."""
    lines = text.lines_of(source)

    def refuse(cause: str, number: int) -> None:
        error = InputError(cause, lines.name, number)
        if on_error is None:
            raise error from None
        on_error(error)

    count_line, found = _head(lines), 0
    promised = int(count_line.text.replace(" ", "")) if count_line else -1
    for number, entry in _entries(lines):
        size = len(entry) // _GAME_LENGTH if isinstance(entry, bytes) else 1
        if count_line and found <= promised < found + size:
            # The count runs out in this entry. The games that it covers are answered before the error.
            covered = promised - found
            if isinstance(entry, bytes):
                yield entry[: covered * _GAME_LENGTH]
                entry = entry[covered * _GAME_LENGTH :]
            refuse(f"the count on line {count_line.number} is {promised}, but there are more games", number + covered)
        found += size
        try:
            if isinstance(entry, text.Line) and entry.fault:
                raise InputError(entry.fault)
            games = entry if isinstance(entry, bytes) else _parse(entry.text)
        except InputError as error:
            refuse(error.cause, number)
            games = None
        yield games
    if count_line and found < promised:
        refuse(f"the count is {promised}, but the games end after {found}", count_line.number)


def _head(lines: text.Lines) -> text.Line | None:
    """Reads past the title and the count of games, and gives the count's line. Text above no game is no title."""
    count_line = None
    title: list[text.Line] = []
    for line in lines:
        if not count_line and not line.fault and _COUNT.fullmatch(line.text):
            count_line, title = line, []
        elif line.fault or _has_card(line.text) or _COUNT.fullmatch(line.text):
            title = [line]
            break
        elif not line.is_decoration(_has_card):
            title.append(line)
            if len(title) > text.MOST_TITLE_LINES:
                break
    lines.put_back(title)
    return count_line


def _entries(lines: text.Lines) -> Iterator[tuple[int, bytes | text.Line]]:
    """Each run of games that the kernel reads by itself, and each other line; both with the line's number."""
    while True:
        if run := lines.take(_juch.read_games):
            yield run
        elif (line := next(lines, None)) is None:
            return
        elif not line.is_decoration(_has_card):
            yield line.number, line


pickles.publish(__name__)
