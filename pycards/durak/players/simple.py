"""Two players that need no judgement, to measure others against."""

import random

from pycards.durak.cards import Move, Suit
from pycards.durak.view import View
from pycards.errors import IllegalMoveError


def lowest_card(view: View, rng: random.Random) -> Move:
    """The lowest card, with trumps and then jokers last. It never takes or stops by choice."""
    return min(moves_to_choose_from(view), key=lambda move: _worth(move, view.trump))


def random_move(view: View, rng: random.Random) -> Move:
    """Any legal move, each as likely as another."""
    return rng.choice(moves_to_choose_from(view))


def moves_to_choose_from(view: View) -> tuple[Move, ...]:
    if moves := view.legal_moves():
        return moves
    raise IllegalMoveError("the seat has no move: it is the rival's turn, or the game is over")


def _worth(move: Move, trump: Suit) -> tuple[int, int]:
    if (card := move.card) is None:
        return 3, 0
    return (2, 0) if card.rank is None else (card.suit == trump, card.rank)
