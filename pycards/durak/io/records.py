"""Reads a game's record, and keeps what its author wrote beside the moves."""

import contextlib
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pycards.durak.cards import Notation, has_card
from pycards.durak.game import HEADINGS, REMARKS, VERSION, Game
from pycards.durak.io import bouts
from pycards.durak.io.positions import Parser, as_file
from pycards.durak.position import LINE_SHAPE, parse_line
from pycards.durak.rules import Rules
from pycards.durak.view import view_in
from pycards.errors import InputError
from pycards.text import MOST_TITLE_LINES, Line, Lines, Source, lines_of, quote

__all__ = ["holds_a_record", "read_record"]

_HEADING = rf"(?:DURAK\s+GAME\s+)?({'|'.join(HEADINGS).upper()})\b[\s:=]*(.*)"
_OF_A_VIEW = r"\?|\|\s*(DISCARDED|SEAT)\b"
_SIGNATURE = r"DURAK\s+GAME\W+VERSION|RULES\W+(DURNIUS|PODKIDNOY|PEREVODNOY)\b"


def parse_game(record: str) -> Game:
    """The game whose record this is, as `str(game)` gives it or as a person types it."""
    try:
        return read_game(as_file(record))
    except InputError as error:
        raise InputError(error.cause, line=error.line) from None


def read_game(path_or_file: Source) -> Game:
    """The game in a file. A wrong record raises `InputError`."""
    return read_record(path_or_file)[0]


def read_record(path_or_file: Source, rules: Rules | None = None) -> tuple[Game, str, "Notes"]:
    """The game, its notation, and all else that the record says. It is refused if it has other `rules`."""
    reader = _Reader(lines := lines_of(path_or_file))
    game, notation = reader.read()
    if rules not in (None, game.start.rules):
        raise InputError(f"this game's rules are {game.start.rules}, not {rules}", lines.name)
    return game, notation.code, reader.notes


def holds_a_record(lines: Lines) -> bool:
    """Whether a file's head has a record's version or rules. No line is used up."""
    head: list[Line] = []
    for line in lines:
        head.append(line)
        if re.match(_SIGNATURE, line.text) or sum(bool(each.text) for each in head) > 2 * MOST_TITLE_LINES:
            break
    lines.put_back(head)
    return any(re.match(_SIGNATURE, line.text) for line in head[-1:])


@dataclass
class Notes:
    """A record's title, comments and marks. Each goes by the index of its heading or bout among the record's lines."""

    above: dict[int, list[str]] = field(default_factory=dict)
    beside: dict[int, str] = field(default_factory=dict)

    def pop(self, pattern: str) -> re.Match[str] | None:
        """Takes out the first whole-line note that matches."""
        for notes in self.above.values():
            for note in notes:
                if found := re.fullmatch(pattern, " ".join(note.split())):
                    notes.remove(note)
                    return found
        return None

    def added_to(self, record: str) -> str:
        """`record` is from `Game.text`. The notes on bouts that it no longer has go to the end."""
        lines = record.splitlines()
        last = sum(not line.startswith("#") for line in lines)
        noted = []
        for place, line in enumerate(lines[:last]):
            noted += [*self.above.get(place, []), f"{line}  {self.beside.get(place, '')}".rstrip()]
        for place in sorted(place for place in {*self.above, *self.beside} if place >= last):
            noted += filter(None, [*self.above.get(place, []), self.beside.get(place)])
        return "\n".join(noted + lines[last:])


class _Reader:
    """Gathers the headings, in any order, and starts the game at the first bout."""

    def __init__(self, lines: Lines) -> None:
        self.notes = Notes()
        self._lines = lines
        self._loose_notes: list[str] = []
        self._headings: dict[str, Line] = {}
        self._started: tuple[Game, Notation] | None = None
        self._last_bout: Line | None = None

    def read(self) -> tuple[Game, Notation]:
        bout_places = itertools.count(len(HEADINGS))
        for line in self._lines:
            with self._at(line):
                _check(line)
            if heading := re.fullmatch(_HEADING, line.text):
                self._add_heading(heading[1].lower(), line._replace(text=heading[2]))
            elif line.is_decoration(has_card):
                self._loose_notes += _comment_on(line)
            elif self._is_a_title(line):
                self._loose_notes.append(line.raw.rstrip())
                self._put_notes_above(0)
            elif "|" in line.text:
                self._add_heading("deal", line)
            elif self._add_bout(line):
                if re.search("[!?]", line.text):  # a game has no place for such marks
                    line = line._replace(raw=f"# {line.raw.strip()}")
                self._keep_notes(next(bout_places), line)
            else:
                self._loose_notes += _comment_on(line)
        if not self._headings:
            raise InputError(f"there is no game: its record has a line such as 'deal {LINE_SHAPE}'", self._lines.name)
        self._put_notes_above(next(bout_places))
        return self._started or self._start(None)

    def _is_a_title(self, line: Line) -> bool:
        is_at_top = self._headings.keys() <= {"version"} and len(self.notes.above.get(0, [])) < MOST_TITLE_LINES
        return is_at_top and not has_card(line.text)

    def _put_notes_above(self, place: int) -> None:
        self.notes.above.setdefault(place, []).extend(self._loose_notes)
        self._loose_notes = []

    def _keep_notes(self, place: int, line: Line) -> None:
        self._put_notes_above(place)
        self.notes.beside[place] = "".join(_comment_on(line))

    def _add_heading(self, name: str, line: Line) -> None:
        with self._at(line):
            if name in self._headings:
                raise InputError(f"line {self._headings[name].number} gave the {name} already; a record holds one game")
            if self._started:
                raise InputError(f"the {name} must be given before the first bout")
            if name == "version":
                _check_version(line.text)
        if not self._headings:  # what stands above the first heading stays at the top
            self._put_notes_above(0)
        self._keep_notes(HEADINGS.index(name), line)
        self._headings[name] = line

    def _add_bout(self, line: Line) -> bool:
        """False if the line has no move."""
        game, notation = self._started = self._started or self._start(line)
        with self._at(line):
            steps, drawn = bouts.read_bout(line.text, notation)
        if steps and self._last_bout:
            with self._at(self._last_bout):
                bouts.close_bout(game)
                if game.to_draw:
                    raise InputError(f"the cards that were drawn are missing: add 'draw' and {game.to_draw} of them")
        with self._at(line):
            if steps and (waiting := bouts.play_bout(game, steps, notation.code)):
                name = waiting[0].text(notation.code)
                raise InputError(f"{name} was laid with another card, which must be answered first")
            if drawn:
                bouts.close_bout(game, "cards are drawn")
                game.draw(drawn, notation.code)
        self._last_bout = line if steps else self._last_bout
        return bool(steps)

    def _start(self, first_bout: Line | None) -> tuple[Game, Notation]:
        headings = self._headings
        for name, example in (("rules", "podkidnoy"), ("deal", LINE_SHAPE)):
            if name not in headings:
                found = f", not {quote(first_bout.text)}" if first_bout else ""
                cause = f"a game's record needs a line such as '{name} {example}' before its bouts{found}"
                raise InputError(cause, self._lines.name, first_bout.number if first_bout else None)
        with self._at(headings["rules"]):
            rules = Rules.named(re.sub(" ?= ?", "=", " ".join(headings["rules"].text.split())))
        parser = Parser(self._choice("cards", "en", "lt", "ru"), remedy="add the line 'cards {}'")
        open_hands = self._choice("hands", "hidden", "open") == "open"
        with self._at(deal := headings["deal"]):
            if "|" not in deal.text:
                raise InputError(f"the deal must be '{LINE_SHAPE}'")
            read = view_in if re.search(_OF_A_VIEW, deal.text) else parse_line
            game = Game(parser.parse(deal.text, lambda cards: read(deal.text, rules, cards)), open_hands)
        assert parser.notation
        return game, parser.notation

    def _choice(self, name: str, *choices: str) -> str | None:
        line = self._headings.get(name)
        if line and line.text.lower() not in choices:
            cause = f"the {name} must be {' or '.join(choices)}, not {quote(line.text)}"
            raise InputError(cause, self._lines.name, line.number)
        return line.text.lower() if line else None

    @contextlib.contextmanager
    def _at(self, line: Line) -> Iterator[None]:
        """Gives a fault its place."""
        try:
            yield
        except ValueError as error:
            cause = error.cause if isinstance(error, InputError) else str(error)
            raise InputError(cause, self._lines.name, line.number) from None


def _check(line: Line) -> None:
    if line.fault:
        raise InputError(line.fault)
    if (numbered := re.match(r"\s*#(\d+)\W+(\w\S*)", line.raw)) and has_card(numbered[2].upper()):
        raise InputError(f"a '#' begins a comment: number a bout '{numbered[1]}.', or put a space after the '#'")


def _check_version(version: str) -> None:
    if not re.fullmatch("[1-9][0-9]{0,8}", version):
        raise InputError(f"the version must be a number from 1, not {quote(version)}")
    if int(version) > VERSION:
        raise InputError(f"this record is of version {version}, and needs a later pycards: this one reads {VERSION}")


def _comment_on(line: Line) -> list[str]:
    """The author's own, if there is one. What `Game.text` remarks, it will write again."""
    comment = "".join(line.raw.partition("#")[1:]).strip()
    for remark in REMARKS:
        comment = comment.removeprefix(remark).strip()
    return [comment if comment.startswith("#") else f"# {comment}"] if comment else []
