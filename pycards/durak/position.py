"""A state of the game, as a value."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from pycards.durak import formats
from pycards.durak.cards import (
    CARDS,
    ENGLISH,
    LITHUANIAN,
    MOVES,
    SUITS,
    Card,
    Move,
    Suit,
    cleaned,
    notation_for,
    parse_cards,
    parse_trump,
)
from pycards.durak.kernel import Game, Refusal
from pycards.durak.rules import DURNIUS, OUTCOMES, Outcome, Rules, checked, switches
from pycards.errors import IllegalMoveError, InputError

if TYPE_CHECKING:
    from pycards.durak.pictures import Pile, State

Cards = str | Iterable[Card | str]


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

    def _picture(self: "State", hands: "tuple[Pile, Pile]", seat: int, outcome: Outcome | None, cards: str) -> str:
        from pycards.durak import pictures  # with its XML, it would add a twentieth to the time that one deal takes

        return pictures.table(self, hands, seat, outcome, cards)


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
        if format == "line":
            return formats.line_text(self._game, ENGLISH if cards is None else notation_for(cards))
        if format == "judge":
            return formats.judge_text(self._game, self._rules, LITHUANIAN if cards is None else notation_for(cards))
        raise ValueError(f"format must be 'line' or 'judge', not {format!r}")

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
        self._game = formats.parse_line(cleaned(state[0]), self._rules, ENGLISH)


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
