"""What each move is worth, from what its player can see."""

import math
import operator
from dataclasses import dataclass

from pycards.durak.cards import MOVES, Move
from pycards.durak.play.players import drawing_moves, moves_to_choose_from, networks_for, nodes_worth_trying
from pycards.durak.play.repetition import outcomes_avoiding
from pycards.durak.position import Position, game_of
from pycards.durak.rules import Outcome
from pycards.durak.solver import Limits, Solver
from pycards.durak.view import View, seen_twice_in, stand_in, viewpoint_of

_STANDARD_ERRORS = 1.96
_LEAST_MARGIN = 0.005


@dataclass(frozen=True, slots=True)
class Estimate:
    score: float
    """For the player who makes the move: 1 is a win, a half a draw, and 0 a loss."""
    margin: float
    """How far another try, or a longer one, may move the score. The networks' own error comes on top."""
    exact: bool
    """The score is proved, for perfect play by both."""

    def __str__(self) -> str:
        if self.exact:
            return {1.0: "wins", 0.5: "draws", 0.0: "loses"}[self.score]
        return f"about {self.score:.0%} ± {max(100 * self.margin, 1):.0f}"


def advise(view: View, *, seed: int = 0, work: int = 1_000_000) -> dict[Move, Estimate]:
    """Each legal move with its score, best first. The same arguments give the same advice on any machine.

    `work` is counted in the solver's nodes. Four times as much halves the margins.
    """
    position, unseen = stand_in(view)
    moves_to_choose_from(view)
    if not 0 < operator.index(work) < 2**60:
        raise ValueError(f"work must be a positive number of nodes, not {work}")
    if unseen:
        networks = networks_for(view.rules)
        scores = networks.sampled_scores(viewpoint_of(view), operator.index(seed) % 2**64, work)
        advice = {MOVES[move]: _estimate(score, _STANDARD_ERRORS * error) for move, score, error in scores}
    else:
        advice = _with_open_hands(position, seen_twice_in(view), work)
    advice |= proved_scores(dict.fromkeys(drawing_moves(view), Outcome.DRAW), view.seat)
    return dict(sorted(advice.items(), key=lambda item: (-item[1].score, not item[1].exact)))


def proved_scores(outcomes: dict[Move, Outcome], seat: int) -> dict[Move, Estimate]:
    """The seat's scores, for the moves whose outcome is known."""
    points = {seat: 1.0, None: 0.5, 1 - seat: 0.0}
    return {
        move: Estimate(points[outcome.winner], 0.0, exact=True)
        for move, outcome in outcomes.items()
        if outcome is not Outcome.UNKNOWN
    }


def _with_open_hands(position: Position, seen_twice: frozenset[Position], work: int) -> dict[Move, Estimate]:
    solver, nodes = Solver(), nodes_worth_trying(position, Limits(node_limit=4 * work))
    if seen_twice:
        outcomes = outcomes_avoiding(seen_twice, position, Limits(node_limit=nodes))
    else:
        outcomes = solver.analyse(position, node_limit=nodes)
        # Where positions can repeat, a move may keep the win and yet lead in a circle. The first must not.
        if position.rules.transfers and (solution := solver.solve(position, node_limit=nodes)).best_move:
            outcomes = {solution.best_move: solution.outcome} | outcomes | {solution.best_move: solution.outcome}
    proved = proved_scores(outcomes, position.to_move)
    if len(proved) == len(outcomes):
        return proved
    bouts, scores = networks_for(position.rules).foreseen_scores(game_of(position), math.inf, work // 12, True)
    if bouts < 2:  # then there is nothing to take a margin from, and maybe no score
        return {MOVES[move]: _estimate(score if bouts else 0.5, 0.5) for move, score, _ in scores} | proved
    return {MOVES[move]: _estimate(score, abs(score - sooner)) for move, score, sooner in scores} | proved


def _estimate(score: float, margin: float) -> Estimate:
    return Estimate(score, max(margin, _LEAST_MARGIN), exact=False)
