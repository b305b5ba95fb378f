"""The computer with open hands: perfect where the solver reaches, and by learned judgement where it does not."""

from dataclasses import dataclass

from pycards.durak.cards import MOVES, Move
from pycards.durak.players.budget import Budget
from pycards.durak.players.traps import best_trap
from pycards.durak.position import Outcome, Position, game_of
from pycards.durak.solver import Solution, first_of_best_line, solve
from pycards.errors import IllegalMoveError

_SHARE_FOR_A_PROOF = 0.75
_LOOK_AHEAD_NODES = 200_000


@dataclass(frozen=True, slots=True)
class Choice:
    move: Move
    outcome: Outcome
    """With perfect play from here. UNKNOWN means that the move rests on an estimate."""


def choose_move(position: Position, time_limit: float | None = None, *, threads: int | None = 1) -> Choice:
    """A move that brings a win nearer or keeps a draw. When lost, the one that leaves the fewest winning replies.

    If the time does not suffice for a proof, the move is the one that looks best a few bouts ahead. `threads` is as
    for `solve`.
    """
    budget = Budget.of_seconds(time_limit, threads)
    solution = attempted_proof(position, budget)
    if solution.outcome.winner == 1 - position.to_move:
        return Choice(best_trap(position, budget), solution.outcome)
    return Choice(best_move(solution, budget), solution.outcome)


def attempted_proof(position: Position, budget: Budget) -> Solution:
    game_of(position)
    if position.outcome:
        raise IllegalMoveError("the game is over")
    nodes = budget.nodes_worth_trying(position)
    return solve(position, _SHARE_FOR_A_PROOF * budget.seconds, node_limit=nodes, threads=budget.threads)


def best_move(solution: Solution, budget: Budget) -> Move:
    """One that keeps the outcome and makes progress, or if that is unknown, the one that looks best."""
    position = solution.position
    if solution.best_move is None:
        from pycards.durak.players.weights import networks_for  # not at the top, where it would slow every start

        networks = networks_for(position.rules)
        _, scores = networks.foreseen_scores(game_of(position), budget.seconds, _LOOK_AHEAD_NODES, False)
        return MOVES[scores[0][0]]
    if position.rules.transfers:
        return first_of_best_line(position, budget.seconds, budget.nodes, budget.threads) or solution.best_move
    return solution.best_move
