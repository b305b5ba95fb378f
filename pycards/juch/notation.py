"""Between text and the kernel's games, which are bytes: a card's number for each turn."""

import re
from collections.abc import Callable, Iterator

from pycards import _juch, text
from pycards.errors import InputError

ErrorHandler = Callable[[InputError], object]

GAME_LENGTH = len(_juch.CARD_NAMES)

_NUMBERS = {name: number for number, name in enumerate(_juch.CARD_NAMES)}
# French suits stand for the German ones in the usual way.
_SUIT_SYMBOLS = str.maketrans("♥♡❤♦♢🔔♠♤🍃♣♧🌰", "HHHBBBLLLAAA")
# Cleaning turns a thousands separator into a space.
_COUNT = re.compile(r"[0-9]{1,18}|[0-9]{1,3}( [0-9]{3}){1,5}")


def names(game: bytes) -> tuple[str, ...]:
    return tuple([_juch.CARD_NAMES[card] for card in game])


def parse(cleaned: str) -> bytes:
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


def read(source: text.Source, on_error: ErrorHandler | None) -> Iterator[bytes | None]:
    """A file's games, many at a time. If `on_error` takes the errors, None stands for each bad game."""

    def refuse(cause: str, line: int) -> None:
        error = InputError(cause, text.name_of(source), line)
        if on_error is None:
            raise error from None
        on_error(error)

    promised, count_line, found = None, 0, 0
    for line, entry in _entries(source):
        if isinstance(entry, str) and not found and promised is None and _COUNT.fullmatch(entry):
            promised, count_line = int(entry.replace(" ", "")), line
            continue
        size = len(entry) // GAME_LENGTH if isinstance(entry, bytes) else 1
        if promised is not None and found <= promised < found + size:
            # The count runs out in this entry. The games that it covers are answered before the error.
            covered = promised - found
            if isinstance(entry, bytes):
                yield entry[: covered * GAME_LENGTH]
                entry = entry[covered * GAME_LENGTH :]
            refuse(f"the count on line {count_line} is {promised}, but there are more games", line + covered)
        found += size
        try:
            games = entry if isinstance(entry, bytes) else parse(entry)
        except InputError as error:
            refuse(error.cause, line)
            games = None
        yield games
    if promised is not None and found < promised:
        refuse(f"the count is {promised}, but the games end after {found}", count_line)


def _entries(source: text.Source) -> Iterator[tuple[int, bytes | str]]:
    """Each run of lines that the kernel reads by itself, and each other line, cleaned; both with the line's number."""
    for line, block in text.blocks(source):
        data = block.encode("ascii", "replace")  # a byte for each character, so that both have the same offsets
        start = 0
        while start < len(data):
            games, end = _juch.read_games(data, start)
            if games:
                yield line, games
                line += len(games) // GAME_LENGTH
            else:
                end = data.index(b"\n", start) + 1
                if cleaned := text.clean(block[start:end]):
                    yield line, cleaned
                line += 1
            start = end
