"""Tells a sequence of moves as bouts."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pycards import durak


class Bout(NamedTuple):
    attacker: int
    """The last one, if there were transfers."""
    attacks: tuple[durak.Card, ...]
    defences: tuple[durak.Card, ...]
    draws: list[tuple[int, list[durak.Card]]]
    """Each seat that drew after the bout, with its cards."""
    transfers: tuple[durak.Card, ...] = ()

    @property
    def leader(self) -> int:
        return (self.attacker + len(self.transfers)) % 2

    @property
    def taken(self) -> bool:
        return len(self.defences) < len(self.attacks)


def bout_ended_by(position: durak.Position, move: durak.Move) -> Bout | None:
    after = position.play(move)
    if after.attacks:
        return None
    attacks, defences = position.attacks, position.defences
    if move.card and position.to_move == position.attacker:
        attacks += (move.card,)
    elif move.card:
        defences += (move.card,)
    draws = [
        (seat, cards)
        for seat in (position.attacker, 1 - position.attacker)
        if (cards := [card for card in position.stock if card in after.hands[seat]])
    ]
    return Bout(position.attacker, attacks, defences, draws)


def bouts_of(position: durak.Position, moves: Iterable[durak.Move]) -> Iterator[Bout]:
    transfers: tuple[durak.Card, ...] = ()
    for move in moves:
        if move.card and move.is_transfer:
            transfers += (move.card,)
        if bout := bout_ended_by(position, move):
            yield bout._replace(transfers=transfers)
            transfers = ()
        position = position.play(move)
