"""A state of the game, as a value and as a line of text."""

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from pycards.durak.cards import (
    CARDS,
    ENGLISH,
    LITHUANIAN,
    MOVES,
    SUITS,
    Card,
    Move,
    Notation,
    Suit,
    cleaned,
    notation_for,
    parse_cards,
    parse_trump,
    split_cards,
)
from pycards.durak.kernel import Game, LineWriter, Refusal
from pycards.durak.rules import DURNIUS, HAND_SIZE, OUTCOMES, SCORES, Outcome, Rules, checked, full_stock, switches
from pycards.errors import IllegalMoveError, InputError
from pycards.text import quote

if TYPE_CHECKING:
    from pycards.durak.pictures import Pile, State

LINE_SHAPE = "TRUMP | first hand | second hand | stock"
BOUT_FIELDS = ("attacker", "table")

Cards = str | Iterable[Card | str]
BoutArguments = tuple[bool, bytes, bytes, bool, bool]
"""The last arguments of `Game.create`."""


class Table:
    """What both players can see, and so what a `Position` and a `View` have in common."""

    __slots__ = ("_game", "_rules")
    _game: Game
    _rules: Rules

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def trump(self) -> Suit:
        return SUITS[self._game.trump]

    @property
    def attacker(self) -> int:
        """The seat that attacks in this bout."""
        return self._game.attacker

    @property
    def attacks(self) -> tuple[Card, ...]:
        """The attack cards on the table, in the order played."""
        return _cards(self._game.attacks())

    @property
    def defences(self) -> tuple[Card, ...]:
        """The cards that beat the first of `attacks`."""
        return _cards(self._game.defences())

    @property
    def taking(self) -> bool:
        """Whether the defender has given up, leaving the attacker to add cards or be done."""
        return self._game.taking

    @property
    def adding(self) -> bool:
        """Whether the attacker, having led or transferred, is to add a card of that rank or be done."""
        return self._game.adding

    @property
    def to_move(self) -> int:
        return self._game.to_move

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {str(self)!r} under {self._rules}>"

    def __getstate__(self) -> tuple[str, Rules]:
        """Text, so that a pickle opens on either build and is checked like any input."""
        return str(self), self._rules

    def _line(self, piles: Iterable[str], notation: Notation, *last_fields: str) -> str:
        """The line format, given the text of the two hands and of the stock."""
        game = self._game
        fields = [notation.suit_names[game.trump], *piles, *["attacker 2"] * game.attacker]
        if attacks := game.attacks():
            table = [notation.names[card] for card in attacks]
            for turn, card in enumerate(game.defences()):
                table[turn] += f"/{notation.names[card]}"
            fields.append(" ".join(["table", *table, *["taking"] * game.taking, *["adding"] * game.adding]))
        return " |".join(f" {field}" if field else "" for field in (*fields, *last_fields)).lstrip()

    def _picture(self: "State", hands: "tuple[Pile, Pile]", seat: int, outcome: Outcome | None, cards: str) -> str:
        from pycards.durak import pictures  # with its XML, it would add a twentieth to the time that one deal takes

        return pictures.Scene(self, hands, seat, outcome, cards).draw()


class Position(Table):
    """Both hands, the stock (top first) and the trump; in mid-bout, the table too.

    Cards are given as `Card`s, as their English names, or as one string of names. `defences[i]` beats `attacks[i]`, and
    `taking` means that the defender has given up; `adding`, that the attacker may still add to his lead or transfer
    before the defender replies. A position that cannot occur raises `InputError`.
    """

    __slots__ = ()

    def __init__(
        self,
        trump: Suit | Card | str,
        hands: Iterable[Cards],
        stock: Cards = (),
        rules: Rules | str = DURNIUS,
        *,
        attacker: int = 0,
        attacks: Cards = (),
        defences: Cards = (),
        taking: bool = False,
        adding: bool = False,
    ) -> None:
        held = [_numbers(hand) for hand in hands]
        if len(held) != 2:
            raise InputError(f"there must be two hands, not {len(held)}")
        if attacker not in (0, 1):
            raise InputError(f"the attacker must be seat 0 or 1, not {attacker!r}")
        suit = parse_trump(trump.name if isinstance(trump, Card) else cleaned(trump), ENGLISH)
        bout = (attacker == 1, _numbers(attacks), _numbers(defences), bool(taking), bool(adding))
        self._rules = checked(rules)
        try:
            self._game = Game.create(switches(self._rules), suit, held[0], held[1], _numbers(stock), *bout)
        except Refusal as refusal:
            raise InputError(ENGLISH.explain(refusal)) from None

    @classmethod
    def _of(cls, game: Game, rules: Rules) -> "Position":
        position = cls.__new__(cls)
        position._game = game
        position._rules = rules
        return position

    @property
    def hands(self) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """By seat, each sorted by suit and rank."""
        return _cards(self._game.hand(0)), _cards(self._game.hand(1))

    @property
    def stock(self) -> tuple[Card, ...]:
        """Top first."""
        return _cards(self._game.stock())

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None until it has."""
        outcome = OUTCOMES[self._game.result]
        return None if outcome is Outcome.UNKNOWN else outcome

    def legal_moves(self) -> tuple[Move, ...]:
        return tuple([MOVES[move] for move in self._game.legal_moves()])

    def play(self, move: Move | Card | str, cards: str = "en") -> "Position":
        """The position after the move. An illegal one raises `IllegalMoveError`, which says why.

        A bout ends by itself when the attacker has nothing to add. `cards` is the notation of text, in and out.
        """
        notation = notation_for(cards)
        try:
            move = move if isinstance(move, Move) else Move(move, cards)
            return Position._of(self._game.play(move._number), self._rules)
        except InputError as error:
            raise IllegalMoveError(error.cause) from None
        except Refusal as refusal:
            raise IllegalMoveError(notation.explain(refusal)) from None

    def text(self, format: Literal["line", "judge"] = "line", cards: str | None = None) -> str:
        """The position as `parse` reads it, by default in the format's own notation."""
        first, second, stock = piles = self._game.hand(0), self._game.hand(1), self._game.stock()
        if format == "line":
            notation = ENGLISH if cards is None else notation_for(cards)
            return self._line(map(notation.spell, piles), notation)
        if format != "judge":
            raise ValueError(f"format must be 'line' or 'judge', not {format!r}")
        notation = LITHUANIAN if cards is None else notation_for(cards)
        if list(map(len, piles)) != [HAND_SIZE, HAND_SIZE, full_stock(self._rules)] or self.attacker:
            raise ValueError("the judge format holds only a full deal, before its first move")
        return "\n".join(map(notation.spell, [stock[-1:], first, second, *([card] for card in stock)]))

    def svg(self, cards: str = "en") -> str:
        """A picture, which a notebook shows by itself. `cards` is the notation of the ranks."""
        return self._picture(self.hands, 0, self.outcome, cards)

    _repr_svg_ = svg

    def __str__(self) -> str:
        return self.text()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._game.arguments() == other._game.arguments()

    def __hash__(self) -> int:
        return hash(self._game.arguments())

    def __deepcopy__(self, memo: object) -> "Position":
        return self

    def __setstate__(self, state: tuple[str, Rules]) -> None:
        self._rules = checked(state[1])
        self._game = parse_line(cleaned(state[0]), self._rules, ENGLISH)._game


def _numbers(cards: Cards) -> bytes:
    if isinstance(cards, str):
        return parse_cards(cleaned(cards), ENGLISH)
    return bytes((card if isinstance(card, Card) else Card(card))._number for card in cards)


def _cards(numbers: list[int]) -> tuple[Card, ...]:
    return tuple([CARDS[number] for number in numbers])


def game_of(position: Position) -> Game:
    if not isinstance(position, Position):
        raise TypeError(f"expected a Position, as from durak.parse, not {type(position).__name__}")
    return position._game


@functools.cache
def line_writer() -> LineWriter:
    """The kernel's, for many lines. It spells a position as `str` does."""
    moves, outcomes = [move.name for move in MOVES], [outcome.value for outcome in OUTCOMES]
    return LineWriter(ENGLISH.suit_names, moves, outcomes, [str(score) for score in SCORES.values()])


def parse_line(text: str, rules: Rules, notation: Notation) -> Position:
    """`text` has been through `text.clean`."""
    fields = split_fields(text)
    trump = parse_trump(fields[0], notation)
    if "?" in text and any(not word.strip("?") for word in split_cards(" ".join(fields[1:4]))):
        raise InputError(
            "'?' is not a card, and a position has none unseen;"
            " for advice on such a line use 'pycards durak analyse', or in Python durak.parse_view"
        )
    first, second, stock = [parse_cards(field, notation) for field in fields[1:4]]
    bout = bout_in(named_fields(fields[4:], BOUT_FIELDS), notation) if fields[4:] else ()
    try:
        return Position._of(Game.create(switches(rules), trump, first, second, stock, *bout), rules)
    except Refusal as refusal:
        raise InputError(notation.explain(refusal)) from None


def split_fields(text: str) -> list[str]:
    fields = text.split("|")
    if len(fields) < 4:
        raise InputError(f"expected '{LINE_SHAPE}', with three '|' even if the stock is empty")
    return fields


def named_fields(fields: list[str], names: tuple[str, ...]) -> dict[str, list[str]]:
    """The words of each field, by its first."""
    given: dict[str, list[str]] = {}
    for first, *words in filter(None, map(str.split, fields)):
        if (name := first.lower()) not in names:
            choices = f"{', '.join(map(repr, names[:-1]))} or {names[-1]!r}"
            raise InputError(f"a field after the stock must start with {choices}, not {quote(first)}")
        if name in given:
            raise InputError(f"the field '{name}' appears twice")
        given[name] = words
    return given


def seat_in(words: list[str], field: str) -> int:
    if words not in (["1"], ["2"]):
        raise InputError(f"the {field} must be 1 or 2, not {quote(' '.join(words))}")
    return int(words[0]) - 1


def bout_in(given: dict[str, list[str]], notation: Notation) -> BoutArguments:
    attacker = seat_in(given.get("attacker", ["1"]), "attacker")
    table = given.get("table", [])
    taking, adding = table[-1:] == ["TAKING"], table[-1:] == ["ADDING"]
    pairs = [word.split("/") for word in (table[:-1] if taking or adding else table)]
    if not all(len(pair) <= 2 and all(pair) for pair in pairs):
        raise InputError("on the table, a beaten card has the one card that beat it, as in 'table 6H/9H 6S'")
    # Cards that lie together may be answered in any order, and the kernel wants the beaten ones first.
    beaten = [pair for pair in pairs if len(pair) == 2]
    pairs = beaten + [pair for pair in pairs if len(pair) == 1]
    attacks = parse_cards(" ".join(pair[0] for pair in pairs), notation)
    defences = parse_cards(" ".join(pair[1] for pair in beaten), notation)
    if len(defences) != len(beaten) or len(parse_cards(" ".join(pair[0] for pair in beaten), notation)) != len(beaten):
        raise InputError("on the table, a beaten card has the one card that beat it, as in 'table 6H/9H 6S'")
    return attacker == 1, attacks, defences, taking, adding
