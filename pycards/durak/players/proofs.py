"""Exact outcomes of moves in a played game, which unlike a position can be drawn by repetition."""

from pycards.durak.cards import Move
from pycards.durak.game import stage_of
from pycards.durak.players.budget import Budget
from pycards.durak.position import Outcome, Position
from pycards.durak.solver import Solution, first_of_best_line, solve

_PROOF = Budget(nodes=2_000_000)
_MOST_STEPS = 20_000
_LONGEST_DETOUR = 150  # well within the limit of recursion


class _OutOfReachError(Exception):
    pass


def proved_outcomes(position: Position, move: Move, seen_twice: frozenset[Position]) -> dict[Move, Outcome] | None:
    """The outcomes of at least this move and a best one. None if they are beyond the solver's reach.

    Coming to a position that has been `seen_twice` is a draw.
    """
    try:
        solution = _solved(position, _PROOF.nodes_worth_trying(position))
        if seen_twice:
            detours = _Detours(seen_twice, stage_of(position))
            return {each: detours.outcome(position.play(each)) for each in position.legal_moves()}
        if move == solution.best_move or solution.outcome.winner == 1 - position.to_move:
            return {move: solution.outcome}
        after = _solved(position.play(move), _PROOF.nodes).outcome
    except _OutOfReachError:
        return None
    assert solution.best_move
    if after == solution.outcome:
        return {move: after}
    # With transfers, a move that merely keeps a win may go round in a circle.
    progressing = first_of_best_line(position, None, _PROOF.nodes) if position.rules.transfers else None
    return {progressing or solution.best_move: solution.outcome, move: after}


def _solved(position: Position, node_limit: int | None) -> Solution:
    solution = solve(position, node_limit=node_limit)
    if solution.outcome is Outcome.UNKNOWN:
        raise _OutOfReachError
    return solution


class _Detours:
    """Finds whether a winner can get to the next stage, or to the end, without coming to a position that draws.

    He never needs a position twice, so those that have occurred only once are no danger to him.
    """

    def __init__(self, drawing: frozenset[Position], stage: tuple[int, int]) -> None:
        self.avoided = set(drawing)
        self.stage = stage
        self.won: set[Position] = set()
        self.steps_left = _MOST_STEPS
        self.nodes_left = 10 * (_PROOF.nodes or 0)

    def outcome(self, position: Position) -> Outcome:
        outcome = self._without_history(position)
        return outcome if outcome is Outcome.DRAW or self._is_forced(outcome, position) else Outcome.DRAW

    def _is_forced(self, win: Outcome, position: Position) -> bool:
        if position in self.avoided or self._without_history(position) != win:
            return False
        if position in self.won or position.outcome or stage_of(position) != self.stage:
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
            raise _OutOfReachError
        solution = _solved(position, max(0, self.nodes_left))
        self.nodes_left -= solution.nodes
        return solution.outcome
