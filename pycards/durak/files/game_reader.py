"""Reads a game's record."""

import contextlib
import io
import re
from collections.abc import Iterator

from pycards import text
from pycards.durak.files.encoding import cleaned_line
from pycards.durak.files.formats import LINE_SHAPE
from pycards.durak.files.game_moves import close_bout, moves_in, play_bout
from pycards.durak.files.game_writer import VERSION
from pycards.durak.files.lines import is_decoration
from pycards.durak.files.notation import Notation
from pycards.durak.files.parser import Parser
from pycards.durak.files.style import Line, Style
from pycards.durak.game import Game
from pycards.durak.position import Position
from pycards.durak.rules import Rules
from pycards.errors import InputError

_HEADING = r"(?:DURAK\s+GAME\s+)?(VERSION|RULES|CARDS|HANDS|DEAL)\b[\s:=]*(.*)"


def parse_game(record: str) -> Game:
    """The game whose record this is, as `str(game)` gives it or as a person types it."""
    if not isinstance(record, str):
        raise TypeError(f"expected text, not {type(record).__name__}")
    try:
        return read_game(io.StringIO(record))
    except InputError as error:
        raise InputError(error.cause, line=error.line) from None


def read_game(path_or_file: text.Source) -> Game:
    """The game in a file. A wrong record raises `InputError`."""
    reader = _Reader(text.name_of(path_or_file))
    for number, raw in text.lines(path_or_file):
        if not is_decoration(line := cleaned_line(raw)):
            reader.add(Line(number, line))
    return reader.finish()


class _Reader:
    """Gathers the headings, in any order, and starts the game at the first bout."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._headings: dict[str, Line] = {}
        self._started: tuple[Game, Notation] | None = None
        self._last_bout: Line | None = None

    def add(self, line: Line) -> None:
        if heading := re.fullmatch(_HEADING, line.text):
            self._add_heading(heading[1].lower(), Line(line.number, heading[2]))
        elif "|" in line.text:
            self._add_heading("deal", line)
        else:
            self._add_bout(line)

    def finish(self) -> Game:
        if not self._headings:
            raise InputError("there is no game", self._source)
        return (self._started or self._start(None))[0]

    def _add_heading(self, name: str, line: Line) -> None:
        with self._at(line):
            if name in self._headings:
                raise InputError(f"line {self._headings[name].number} gave the {name} already; a record holds one game")
            if self._started:
                raise InputError(f"the {name} must be given before the first bout")
            if name == "version":
                _check_version(line.text)
        self._headings[name] = line

    def _add_bout(self, line: Line) -> None:
        game, notation = self._started = self._started or self._start(line)
        with self._at(line):
            moves = list(moves_in(line.text, notation))
        if not moves:
            return
        if self._last_bout:
            with self._at(self._last_bout):
                close_bout(game)
        with self._at(line):
            play_bout(game, moves, notation.code)
        self._last_bout = line

    def _start(self, first_bout: Line | None) -> tuple[Game, Notation]:
        headings = self._headings
        for name, example in (("rules", "podkidnoy"), ("deal", LINE_SHAPE)):
            if name not in headings:
                found = f", not {text.quote(first_bout.text)}" if first_bout else ""
                cause = f"a game's record needs a line such as '{name} {example}' before its bouts{found}"
                raise InputError(cause, self._source, first_bout.number if first_bout else None)
        with self._at(headings["rules"]):
            rules = Rules.named(re.sub(" ?= ?", "=", " ".join(headings["rules"].text.split())))
        style = Style.of(self._choice("cards", "en", "lt", "ru"))
        open_hands = self._choice("hands", "hidden", "open") == "open"
        with self._at(deal := headings["deal"]):
            if "|" not in deal.text or "?" in deal.text:
                raise InputError(f"the deal must be '{LINE_SHAPE}', with every card known")
            start = Position._of(Parser(self._source, rules, style).parse([deal]), rules)
        assert style.notation
        return Game(start, open_hands), style.notation

    def _choice(self, name: str, *choices: str) -> str | None:
        line = self._headings.get(name)
        if line and line.text.lower() not in choices:
            cause = f"the {name} must be {' or '.join(choices)}, not {text.quote(line.text)}"
            raise InputError(cause, self._source, line.number)
        return line.text.lower() if line else None

    @contextlib.contextmanager
    def _at(self, line: Line) -> Iterator[None]:
        """Gives a fault its place."""
        try:
            yield
        except ValueError as error:
            cause = error.cause if isinstance(error, InputError) else str(error)
            raise InputError(cause, self._source, line.number) from None


def _check_version(version: str) -> None:
    if not re.fullmatch("[1-9][0-9]{0,8}", version):
        raise InputError(f"the version must be a number from 1, not {text.quote(version)}")
    if int(version) > VERSION:
        raise InputError(f"this record is of version {version}, and needs a later pycards: this one reads {VERSION}")
