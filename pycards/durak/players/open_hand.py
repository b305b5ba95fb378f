"""The computer as a player: perfect where the solver reaches, and sensible where it does not."""

import math
import time
from dataclasses import dataclass

from pycards.durak.batch import resources
from pycards.durak.cards import Card, Move, Suit
from pycards.durak.position import Outcome, Position
from pycards.durak.solver import analyse, first_of_best_line, solve
from pycards.errors import IllegalMoveError

_QUEEN = 12


@dataclass(frozen=True, slots=True)
class Choice:
    move: Move
    outcome: Outcome
    """With perfect play from here. UNKNOWN means that the move is a guess, by rule of thumb."""


def choose_move(position: Position, time_limit: float | None = None) -> Choice:
    """A move that brings a win nearer or keeps a draw. When lost, the one that leaves the fewest winning replies."""
    deadline = time.monotonic() + resources.seconds_allowed(time_limit)
    solution = solve(position, time_limit)
    if position.outcome:
        raise IllegalMoveError("the game is over")
    if solution.best_move is None:
        return Choice(_rule_of_thumb(position), Outcome.UNKNOWN)
    if solution.outcome.winner == 1 - position.to_move:
        return Choice(_Traps(position.to_move, deadline).best(position), solution.outcome)
    progressing = (
        first_of_best_line(position, max(0, deadline - time.monotonic())) if position.rules.transfers else None
    )
    return Choice(progressing or solution.best_move, solution.outcome)


class _Traps:
    def __init__(self, loser: int, deadline: float) -> None:
        self.loser = loser
        self.deadline = deadline
        self.known: dict[object, tuple[float, int]] = {}

    def best(self, position: Position) -> Move:
        return min(position.legal_moves(), key=lambda move: self.ease(position.play(move)))

    def ease(self, position: Position) -> tuple[float, int]:
        """How easy the win is at the winner's next turn: first by more winning replies, then by fewer others."""
        # The order of the cards on the table changes nothing, but for those that are still to be answered.
        unanswered = () if position.taking else position.attacks[len(position.defences) :]
        key = position.hands, position.to_move, frozenset(position.attacks), unanswered, position.taking
        if key not in self.known:
            self.known[key] = self._measure(position)
        return self.known[key]

    def _measure(self, position: Position) -> tuple[float, int]:
        seconds_left = self.deadline - time.monotonic()
        if position.outcome or seconds_left <= 0:
            return math.inf, 0
        if position.to_move == self.loser:
            return min(self.ease(position.play(move)) for move in position.legal_moves())
        outcomes = analyse(position, seconds_left).values()
        mistakes = sum(outcome is Outcome.DRAW or outcome.winner == self.loser for outcome in outcomes)
        return len(outcomes) - mistakes, -mistakes


def _rule_of_thumb(position: Position) -> Move:
    """Play the cheapest card that will do. Throw in no trump, nor a high card while there is a stock."""
    moves = {move: move.card for move in position.legal_moves() if move.card}
    if not moves:
        return position.legal_moves()[0]
    cheapest = min(moves, key=lambda move: _worth(moves[move], position.trump))
    card = moves[cheapest]
    is_throwing_in = position.attacks and position.to_move == position.attacker
    is_worth_keeping = card.suit == position.trump or (position.stock and (card.rank or 0) >= _QUEEN)
    return Move("done") if is_throwing_in and is_worth_keeping else cheapest


def _worth(card: Card, trump: Suit) -> tuple[bool, bool, int]:
    return card.rank is None, card.suit == trump, card.rank or 0
