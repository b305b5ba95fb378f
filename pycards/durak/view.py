"""What one seat knows of a game, as a value."""

import io
import random
from collections.abc import Callable, Container, Iterable

from pycards.durak.cards import CARDS, MOVES, SUITS, Card, Move, Suit, cleaned
from pycards.durak.files.encoding import cleaned_line
from pycards.durak.files.notation import ENGLISH, Notation, notation_for
from pycards.durak.files.parser import Parser
from pycards.durak.files.style import Line, Style
from pycards.durak.files.views import UNSEEN, Sight, parse_sight, sight_text
from pycards.durak.kernel import Refusal
from pycards.durak.position import Position, game_of
from pycards.durak.rules import DURNIUS, Rules, checked, deck_of
from pycards.durak.unseen import counted, first_fit, random_fit
from pycards.errors import InputError
from pycards.text import lines


class View:
    """A position as one seat knows it, from `Game.view`, `parse_view` or `View.of`. It holds nothing else.

    A card that counting can place is known: both hands are, once the stock is down to its last card.
    """

    __slots__ = ("_rules", "_seat", "_sight", "_stand_in", "_unseen")

    def __init__(self, sight: Sight, seat: int | None, rules: Rules) -> None:
        if seat not in (0, 1, None):
            raise ValueError(f"the seat must be 0 or 1, not {seat!r}")
        self._rules = rules
        self._sight, self._unseen = counted(sight, rules)
        self._stand_in = first_fit(self._sight, rules, self._unseen)
        self._seat = self._stand_in.to_move if seat is None else int(seat)

    @staticmethod
    def of(position: Position, seat: int | None = None) -> "View":
        """The view with open hands, in which even the stock is known. By default it is that of the seat to move."""
        return seen_from(position, seat, range(UNSEEN))

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def seat(self) -> int:
        """Whose view it is."""
        return self._seat

    @property
    def trump(self) -> Suit:
        return SUITS[self._sight.trump]

    @property
    def hand(self) -> tuple[Card, ...]:
        return _known(self._sight.hands[self._seat])

    @property
    def seen(self) -> tuple[Card, ...]:
        """The cards that the rival is known to hold."""
        return _known(self._sight.hands[1 - self._seat])

    @property
    def rival_size(self) -> int:
        """How many cards the rival holds, seen or not."""
        return len(self._sight.hands[1 - self._seat])

    @property
    def stock(self) -> tuple[Card | None, ...]:
        """Top first, with None for an unseen card."""
        return tuple([None if card == UNSEEN else CARDS[card] for card in self._sight.stock])

    @property
    def stock_size(self) -> int:
        return len(self._sight.stock)

    @property
    def bottom(self) -> Card | None:
        """The stock's last card, which lies face up. None once it is drawn."""
        return CARDS[self._sight.stock[-1]] if self._sight.stock else None

    @property
    def discarded(self) -> tuple[Card, ...]:
        """The cards known to be out of the game."""
        return _known(self._sight.discarded)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that the seat cannot place. If a typed view left out discards, they are among these."""
        return _known(self._unseen)

    @property
    def attacker(self) -> int:
        return self._stand_in.attacker

    @property
    def attacks(self) -> tuple[Card, ...]:
        return _known(self._stand_in.attacks())

    @property
    def defences(self) -> tuple[Card, ...]:
        return _known(self._stand_in.defences())

    @property
    def taking(self) -> bool:
        return self._stand_in.taking

    @property
    def adding(self) -> bool:
        return self._stand_in.adding

    @property
    def to_move(self) -> int:
        return self._stand_in.to_move

    @property
    def position(self) -> Position | None:
        """The position itself, if no card is unseen."""
        return None if self._unseen else Position._of(self._stand_in, self._rules)

    def legal_moves(self) -> tuple[Move, ...]:
        """The seat's moves: none while it is the rival's turn."""
        return tuple([MOVES[move] for move in self._stand_in.legal_moves()]) if self.to_move == self._seat else ()

    def sample(self, rng: random.Random) -> Position:
        """One of the positions that fit the view, each as likely as any other."""
        return Position._of(random_fit(self._sight, self._rules, self._unseen, rng), self._rules)

    def text(self, cards: str = "en") -> str:
        """The view as `parse_view` reads it."""
        return sight_text(self._sight, self._seat, self._stand_in, notation_for(cards))

    def svg(self, cards: str = "en") -> str:
        """A picture from the seat's side of the table, with the unseen cards face down."""
        from pycards.durak.pictures.table import view_picture

        return view_picture(self, cards)

    _repr_svg_ = svg

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<View {self.text()!r} under {self._rules}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return (self._sight, self._seat, self._rules) == (other._sight, other._seat, other._rules)

    def __hash__(self) -> int:
        return hash((self._sight, self._seat, self._rules))

    def __reduce__(self) -> tuple[Callable[[str, Rules], "View"], tuple[str, Rules]]:
        return _unpickle, (self.text(), self._rules)


def seen_from(position: Position, seat: int | None, shown: Container[int]) -> View:
    """The view of a seat that knows its hand, the table, the discards and the cards whose numbers are `shown`."""
    _, trump, first, second, stock, attacker, attacks, defences, taking, adding = game_of(position).arguments()
    discarded = deck_of(position.rules).translate(None, first + second + stock + attacks + defences)

    def covered(pile: bytes) -> bytes:
        return bytes([card if card in shown else UNSEEN for card in pile])

    hands = (first, covered(second)) if seat == 0 else (covered(first), second)
    bout = (attacker == 1, attacks, defences, taking, adding)
    return View(Sight(trump, hands, covered(stock), bout, discarded), seat, position.rules)


def stand_in(view: View) -> tuple[Position, bytes]:
    """A position that fits the view and depends on nothing else, and the numbers of `view.unseen`, rising.

    Those of the unseen cards that are in the position are placeholders.
    """
    if not isinstance(view, View):
        raise TypeError(f"expected a View, as from game.view or durak.parse_view, not {type(view).__name__}")
    return Position._of(view._stand_in, view._rules), view._unseen


def parse_view(text: str, rules: Rules | str = DURNIUS, cards: str | None = None) -> View:
    """One view: a position in line format, with `?` for each unseen card. `cards` forces the notation."""
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    parser = Parser("<input>", checked(rules), Style.of(cards))
    try:
        found = [Line(number, line) for number, raw in lines(io.StringIO(text)) if (line := cleaned_line(raw))]
        if not found:
            raise InputError("there is no view")
        if len(found) > 1:
            raise InputError("a view is one line, and this is a second", line=found[1].number)
    except InputError as error:
        raise InputError(error.cause, line=error.line) from None
    try:
        return view_on(found[0], parser)
    except InputError as error:
        raise InputError(error.cause, line=found[0].number if "\n" in text.strip() else None) from None


def view_on(line: Line, parser: Parser) -> View:
    return parser.parse_with([line], lambda notation, _, rules: _view_in(line.text, rules, notation))


def _view_in(line: str, rules: Rules, notation: Notation) -> View:
    try:
        return View(*parse_sight(line, notation), rules)
    except Refusal as refusal:
        raise InputError(notation.explain(refusal)) from None


def _unpickle(line: str, rules: Rules) -> View:
    """Stored pickles call this by name."""
    return _view_in(cleaned(line), checked(rules), ENGLISH)


def _known(numbers: Iterable[int]) -> tuple[Card, ...]:
    return tuple([CARDS[number] for number in numbers if number != UNSEEN])
