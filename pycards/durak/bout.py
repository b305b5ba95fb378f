"""One bout of a game, as a value and as a record's line."""

from dataclasses import dataclass

from pycards.durak.cards import Card, Move
from pycards.durak.history import drawn_last
from pycards.durak.position import Position, Table
from pycards.durak.view import View


@dataclass(frozen=True, slots=True)
class Bout:
    """One bout, or as much of it as has been played."""

    positions: tuple[Position | View, ...]
    """The position before each move, and then the one after the last. In a one-sided game they are views."""
    moves: tuple[Move, ...]

    @property
    def is_over(self) -> bool:
        return not self.positions[-1].attacks

    @property
    def leader(self) -> int:
        """The seat that attacked first."""
        return self.positions[0].attacker

    @property
    def attacker(self) -> int:
        """The seat that attacked last, which after a transfer may be the other."""
        return self.positions[-2 if self.is_over else -1].attacker

    @property
    def attacks(self) -> tuple[Card, ...]:
        return self.positions[0].attacks + self._played(as_defence=False)

    @property
    def defences(self) -> tuple[Card, ...]:
        return self.positions[0].defences + self._played(as_defence=True)

    @property
    def transfers(self) -> tuple[Card, ...]:
        """Those of the attacks that passed the attack on."""
        return tuple(move.card for move in self.moves if move.card and move.is_transfer)

    @property
    def taken(self) -> bool:
        """Whether the defender gave up."""
        return self.positions[0].taking or "take" in self.moves

    @property
    def draws(self) -> tuple[tuple[int, tuple[Card | None, ...]], ...]:
        """Each seat that drew after the bout, with its cards: in the order drawn, or as a history has them."""
        first, last = self.positions[0], self.positions[-1]
        if isinstance(last, View):
            return () if last.attacks else drawn_last(last.history)
        drawn = ((seat, tuple(card for card in first.stock if card in last.hands[seat])) for seat in (0, 1))
        return tuple(sorted((each for each in drawn if each[1]), key=lambda each: each[0] != self.attacker))

    def _played(self, *, as_defence: bool) -> tuple[Card, ...]:
        turns = zip(self.positions, self.moves, strict=False)
        return tuple(move.card for before, move in turns if move.card and is_defence(before, move) == as_defence)


def is_defence(position: Table, move: Move) -> bool:
    """Whether a legal move beats a card."""
    return position.to_move != position.attacker and move.card is not None and not move.is_transfer


def moves_text(bout: Bout, cards: str) -> str:
    """The moves in order. A card that beats the one just before it follows a slash; others follow the word `beat`."""
    text, was_defence = "", False
    for count, (position, move) in enumerate(zip(bout.positions, bout.moves, strict=False), 1):
        if position.adding and move == "done" and count < len(bout.moves):
            continue  # the defender's reply says as much
        defends = is_defence(position, move)
        if not defends or was_defence:
            text += " "
        else:
            text += "/" if text and len(position.attacks) == len(position.defences) + 1 else " beat "
        text += move.text(cards)
        was_defence = defends
    return text.lstrip()
