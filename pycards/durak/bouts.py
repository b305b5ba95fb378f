"""A game's moves, told as bouts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pycards.durak.cards import Card, Move
from pycards.durak.position import Position


@dataclass(frozen=True, slots=True)
class Bout:
    """One bout, or as much of it as has been played."""

    positions: tuple[Position, ...]
    """The position before each move, and then the one after the last."""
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
    def draws(self) -> tuple[tuple[int, tuple[Card, ...]], ...]:
        """Each seat that drew after the bout, with its cards, in the order drawn."""
        stock, hands = self.positions[0].stock, self.positions[-1].hands
        seats = self.attacker, 1 - self.attacker
        return tuple((seat, drawn) for seat in seats if (drawn := tuple(card for card in stock if card in hands[seat])))

    def _played(self, *, as_defence: bool) -> tuple[Card, ...]:
        turns = zip(self.positions, self.moves, strict=False)
        return tuple(move.card for before, move in turns if move.card and is_defence(before, move) == as_defence)


def is_defence(position: Position, move: Move) -> bool:
    """Whether a legal move beats a card."""
    return position.to_move != position.attacker and move.card is not None and not move.is_transfer


def bouts_in(positions: Sequence[Position], moves: Sequence[Move]) -> Iterator[Bout]:
    start = 0
    for end in range(1, len(positions)):
        if not positions[end].attacks or end == len(moves):
            yield Bout(tuple(positions[start : end + 1]), tuple(moves[start:end]))
            start = end
