"""Reads a game's record, with the moves that people leave out or put in another order."""

import contextlib
import io
import re
from collections.abc import Iterator, Sequence

from pycards import text
from pycards.durak.cards import CARDS, MOVES, Card, Move
from pycards.durak.formats import LINE_SHAPE
from pycards.durak.game import VERSION, Game
from pycards.durak.io.parser import Parser
from pycards.durak.io.positions import is_decoration
from pycards.durak.io.style import Line, Style, cleaned_line
from pycards.durak.notation import Notation, parse_cards, split_cards
from pycards.durak.position import Position
from pycards.durak.rules import Rules
from pycards.errors import IllegalMoveError, InputError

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


RUSSIAN_WORDS = {"беру": "take", "бито": "done", "перевод": "transfer"}
_BOUT_NUMBER = r"^\d+(\s*[.):]|\s|$)"
_SYNONYMS = {"TAKES": "TAKE", "TAKEN": "TAKE", "TRANSFERS": "TRANSFER"}
_SYNONYMS |= {russian.upper(): english.upper() for russian, english in RUSSIAN_WORDS.items()}
_DONE = Move("done")


def moves_in(line: str, notation: Notation) -> Iterator[Move]:
    """`line` has been through `text.clean`. Its number, its slashes and the word `beat` are only for the eye."""
    words = (_SYNONYMS.get(word, word) for word in split_cards(re.sub(_BOUT_NUMBER, "", line).replace("/", " ")))
    for word in words:
        if word in ("TAKE", "DONE"):
            yield Move(word)
        elif word == "TRANSFER":
            if not (cards := parse_cards(next(words, ""), notation)):
                raise InputError("a transfer needs its card after the word")
            yield Move(f"transfer {CARDS[cards[0]]}")
        elif word != "BEAT":
            yield from (MOVES[card] for card in parse_cards(word, notation))


def close_bout(game: Game) -> None:
    """Another bout follows, so the attacker of this one is done."""
    if _DONE in game.position.legal_moves():
        game.play(_DONE)
    if game.position.attacks:
        raise IllegalMoveError("the bout is not over, but another follows: the defender must beat or take")


def play_bout(game: Game, moves: list[Move], cards: str) -> None:
    # Cards that were laid together with another. In a `Game` each waits until those before it are answered.
    laid_early: list[Card] = []
    for count, move in enumerate(moves):
        position = game.position
        if count and move == _DONE and move not in position.legal_moves():
            continue  # there was nothing to add, so it went without saying
        if count and not position.attacks:
            raise IllegalMoveError(f"{move.text(cards)} comes after the end of the bout: nothing more could be added")
        may_join = count and moves[count - 1] != _DONE and not move.is_transfer
        if may_join and move.card and _could_be_laid_early(position, [*laid_early, move.card]):
            laid_early.append(move.card)
            continue
        _play(game, move, cards)
        while laid_early and game.position.to_move == position.attacker:
            game.play(laid_early.pop(0), cards)
    if laid_early:
        raise IllegalMoveError(f"{laid_early[0].text(cards)} was laid with another card, which must be answered first")


def _play(game: Game, move: Move, cards: str) -> None:
    position = game.position
    if position.adding and move != _DONE and move not in position.hands[position.attacker]:
        game.play(_DONE)
    game.play(as_meant(move, game.position), cards)


def _could_be_laid_early(position: Position, cards: list[Card]) -> bool:
    """Whether the attacker could have put these on the table before the defender's turn."""
    attacker = position.attacker
    if position.to_move == attacker or cards[-1] not in position.hands[attacker]:
        return False
    try:
        with_attacks(position, cards)
    except InputError:
        return False
    return True


def as_meant(move: Move, position: Position) -> Move:
    """A card that can only transfer needs no word before it."""
    legal = position.legal_moves()
    return Move(f"transfer {move}") if move not in legal and f"transfer {move}" in legal else move


def with_attacks(position: Position, cards: Sequence[Card]) -> Position:
    """The position with these cards of the attacker's laid before the defender's turn, or else an `InputError`."""
    return Position(
        position.trump,
        [[card for card in hand if card not in cards] for hand in position.hands],
        position.stock,
        position.rules,
        attacker=position.attacker,
        attacks=[*position.attacks, *cards],
        defences=position.defences,
    )
