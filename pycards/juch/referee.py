"""Judges games: in full for one, or a line for each of many."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pycards import _juch, text
from pycards.juch import notation

_PLAYERS = 4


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
    return _report(notation.parse(" ".join(map(text.clean, game.splitlines()))))


def verdicts(source: text.Source, *, on_error: notation.ErrorHandler | None = None) -> Iterator[str]:
    """The judge's line for each game in a path or an open file, lazily.

    A bad game or a wrong count raises `InputError`, after the lines before it. If `on_error` is given, it gets the
    error instead and reading goes on, with "error" in the place of each bad game.
    """
    for games in notation.read(source, on_error):
        yield from ["error"] if games is None else _juch.verdicts(games)


def reports(source: text.Source, *, on_error: notation.ErrorHandler | None = None) -> Iterator[Report | None]:
    """Like `verdicts`, but a whole `Report` for each game, and None where that gives "error"."""
    for games in notation.read(source, on_error):
        if games is None:
            yield None
        else:
            for start in range(0, len(games), notation.GAME_LENGTH):
                yield _report(games[start : start + notation.GAME_LENGTH])


def _report(game: bytes) -> Report:
    hands, leaders, cheats = _juch.explain(game)
    cards = notation.names(game)
    return Report(
        hands=tuple(notation.names(hand) for hand in hands),
        tricks=tuple(
            Trick(leader, cards[_PLAYERS * trick : _PLAYERS * (trick + 1)], winner)
            for trick, (leader, winner) in enumerate(pairwise(leaders))
        ),
        cheats=tuple(Cheat(player, turn // _PLAYERS, cards[turn], cards[later]) for player, turn, later in cheats),
        verdict=_juch.verdicts(game)[0],
    )
