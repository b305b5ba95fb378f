"""Proofs in a game where some positions have occurred twice, and would draw by coming again."""

import contextlib
import time

from pycards.durak.cards import Move
from pycards.durak.position import Position
from pycards.durak.rules import Outcome
from pycards.durak.solver import Limits, Solver

_MOST_STEPS = 20_000
_LONGEST_DETOUR = 150  # well within the limit of recursion


def outcomes_avoiding(drawing: frozenset[Position], position: Position, limits: Limits) -> dict[Move, Outcome]:
    """Like `analyse`, but to come to one of the `drawing` positions is a draw."""
    detours = _Detours(drawing, _stage_of(position), limits)
    outcomes = dict.fromkeys(position.legal_moves(), Outcome.UNKNOWN)
    with contextlib.suppress(TimeoutError):
        for move in outcomes:
            outcomes[move] = detours.outcome(position.play(move))
    return outcomes


def _stage_of(position: Position) -> tuple[int, int]:
    """This changes for good with each card that is drawn or discarded, so a position recurs only within its stage."""
    return len(position.stock), sum(map(len, (*position.hands, position.attacks, position.defences)))


class _Detours:
    """Finds whether a winner can get to the next stage, or to the end, without coming to a position that draws.

    He never needs a position twice, so those that have occurred only once are no danger to him.
    """

    def __init__(self, drawing: frozenset[Position], stage: tuple[int, int], limits: Limits) -> None:
        self.avoided = set(drawing)
        self.stage = stage
        self.won: set[Position] = set()
        self.steps_left = _MOST_STEPS
        self.solver, self.limits, self.start = Solver(), limits, time.monotonic()
        self.nodes_left = limits.nodes

    def outcome(self, position: Position) -> Outcome:
        outcome = self._without_history(position)
        return outcome if outcome is Outcome.DRAW or self._is_forced(outcome, position) else Outcome.DRAW

    def _is_forced(self, win: Outcome, position: Position) -> bool:
        if position in self.avoided or self._without_history(position) != win:
            return False
        if position in self.won or position.outcome or _stage_of(position) != self.stage:
            return True
        self.avoided.add(position)  # a circle wins nothing
        enough = any if position.to_move == win.winner else all
        is_forced = enough(self._is_forced(win, position.play(move)) for move in position.legal_moves())
        self.avoided.remove(position)
        if is_forced:
            self.won.add(position)
        return is_forced

    def _without_history(self, position: Position) -> Outcome:
        self.steps_left -= 1
        if self.steps_left < 0 or len(self.avoided) > _LONGEST_DETOUR:
            raise TimeoutError
        solution = self.solver.solve(position, self.limits.left_since(self.start).time_limit, max(0, self.nodes_left))
        if solution.outcome is Outcome.UNKNOWN:
            raise TimeoutError
        self.nodes_left -= solution.nodes
        return solution.outcome
