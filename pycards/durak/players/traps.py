"""Makes a lost game as hard as it can be for the winner."""

import math

from pycards.durak.cards import Move
from pycards.durak.players.budget import Budget
from pycards.durak.position import Outcome, Position
from pycards.durak.solver import analyse


def best_trap(position: Position, budget: Budget) -> Move:
    """The move that leaves the fewest winning replies."""
    traps = _Traps(position.to_move, budget)
    return min(position.legal_moves(), key=lambda move: traps.ease(position.play(move)))


class _Traps:
    def __init__(self, loser: int, budget: Budget) -> None:
        self.loser = loser
        self.budget = budget
        self.known: dict[object, tuple[float, int]] = {}

    def ease(self, position: Position) -> tuple[float, int]:
        """How easy the win is at the winner's next turn: first by more winning replies, then by fewer others."""
        # The order of the cards on the table changes nothing, but for those that are still to be answered.
        unanswered = () if position.taking else position.attacks[len(position.defences) :]
        key = position.hands, position.to_move, frozenset(position.attacks), unanswered, position.taking
        if key not in self.known:
            self.known[key] = self._measure(position)
        return self.known[key]

    def _measure(self, position: Position) -> tuple[float, int]:
        if position.outcome or not self.budget.seconds:
            return math.inf, 0
        if position.to_move == self.loser:
            return min(self.ease(position.play(move)) for move in position.legal_moves())
        outcomes = analyse(position, self.budget.seconds, threads=self.budget.threads).values()
        mistakes = sum(outcome is Outcome.DRAW or outcome.winner == self.loser for outcome in outcomes)
        return len(outcomes) - mistakes, -mistakes
