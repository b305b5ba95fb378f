"""What is allowed for in moves that people type, whether in a record or at a prompt."""

from collections.abc import Sequence

from pycards.durak.cards import Card, Move
from pycards.durak.position import Position

RUSSIAN_WORDS = {"беру": "take", "бито": "done", "перевод": "transfer"}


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
