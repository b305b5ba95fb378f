"""What each move is worth, from what its player can see: as advice before it is made, and in a game's review."""

import math
import operator
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

from pycards.durak import resources
from pycards.durak.cards import MOVES, Move
from pycards.durak.game import Game, stage_of
from pycards.durak.play.players import PROOF_NODES, moves_to_choose_from, networks_for, nodes_worth_trying
from pycards.durak.position import Position, game_of
from pycards.durak.rules import Outcome
from pycards.durak.solver import Limits, Solution, Solver, solve
from pycards.durak.view import View, stand_in

_STANDARD_ERRORS = 1.96
_LEAST_MARGIN = 0.005
_FIRST_LOOK = 50_000
_SECOND_LOOK = 500_000
_LEAST_ESTIMATED_MISTAKE = 0.05  # the networks have an error of their own, which no margin shows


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
        scores = networks.sampled_scores(game_of(position), unseen, operator.index(seed) % 2**64, work)
        advice = {MOVES[move]: _estimate(score, _STANDARD_ERRORS * error) for move, score, error in scores}
    else:
        advice = _with_open_hands(position, work)
    return dict(sorted(advice.items(), key=lambda item: (-item[1].score, not item[1].exact)))


def _proved_scores(outcomes: dict[Move, Outcome], seat: int) -> dict[Move, Estimate]:
    """The seat's scores, for the moves whose outcome is known."""
    points = {seat: 1.0, None: 0.5, 1 - seat: 0.0}
    return {
        move: Estimate(points[outcome.winner], 0.0, exact=True)
        for move, outcome in outcomes.items()
        if outcome is not Outcome.UNKNOWN
    }


def _with_open_hands(position: Position, work: int) -> dict[Move, Estimate]:
    solver, nodes = Solver(), nodes_worth_trying(position, Limits(node_limit=4 * work))
    outcomes = solver.analyse(position, node_limit=nodes)
    # Where positions can repeat, a move may keep the win and yet lead in a circle. The first must not.
    if position.rules.transfers and (solution := solver.solve(position, node_limit=nodes)).best_move:
        outcomes = {solution.best_move: solution.outcome} | outcomes | {solution.best_move: solution.outcome}
    proved = _proved_scores(outcomes, position.to_move)
    if len(proved) == len(outcomes):
        return proved
    bouts, scores = networks_for(position.rules).foreseen_scores(game_of(position), math.inf, work // 8, True)
    if bouts < 2:  # then there is nothing to take a margin from, and maybe no score
        return {MOVES[move]: _estimate(score if bouts else 0.5, 0.5) for move, score, _ in scores} | proved
    return {MOVES[move]: _estimate(score, abs(score - sooner)) for move, score, sooner in scores} | proved


def _estimate(score: float, margin: float) -> Estimate:
    return Estimate(score, max(margin, _LEAST_MARGIN), exact=False)


@dataclass(frozen=True, slots=True)
class Verdict:
    """One move, set against the best of the others."""

    seat: int
    move: Move
    cost: float = 0.0
    """The score that it gave away: 1 turns a win into a loss, and a half is the step to or from a draw."""
    margin: float = 0.0
    """The noise in an estimated cost."""
    exact: bool = True
    better: Move | None = None
    """Given only if the move was a mistake."""
    score: Estimate | None = None
    """That of the move. None if it was forced."""
    better_score: Estimate | None = None


class _Decision(NamedTuple):
    """A move, with all that its player knew."""

    view: View
    move: Move
    seen_twice: frozenset[Position] = frozenset()
    """The positions that would draw by coming again. Empty unless the view shows every card."""
    repeating: tuple[Move, ...] = ()
    """The moves that he could tell would draw at once in that way."""


def review(
    game: Game, *, jobs: int | None = None, progress: Callable[[int, int], object] | None = None
) -> tuple[Verdict, ...]:
    """A verdict on each of `game.moves`, from what its player could know. It is the same for any number of `jobs`.

    `progress` is called with how many moves are judged, and how many there are.
    """
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game, as from durak.read_game, not {type(game).__name__}")
    decisions = list(_decisions(game))
    verdicts = []
    threads = ThreadPoolExecutor(resources.job_count(jobs, local=True))
    try:
        for verdict in threads.map(_verdict, decisions):
            verdicts.append(verdict)
            if progress:
                progress(len(verdicts), len(decisions))
    finally:
        threads.shutdown(cancel_futures=True)
    return tuple(verdicts)


def _decisions(game: Game) -> Iterator[_Decision]:
    replay = Game(game.start, game.open_hands)
    for move in game.moves:
        position, twice = replay.position, replay.seen_twice
        view = replay.view(position.to_move)
        # Whether a defender's move ends the bout depends on the attacker's cards.
        can_tell = twice and (view.position or view.seat == view.attacker)
        repeating = tuple(each for each in view.legal_moves() if can_tell and position.play(each) in twice)
        yield _Decision(view, move, twice if view.position else frozenset(), repeating)
        replay.play(move)


def _verdict(decision: _Decision) -> Verdict:
    view, move, seen_twice, _ = decision
    if len(view.legal_moves()) == 1:
        return Verdict(view.seat, move)
    if view.position and (outcomes := _proved_outcomes(view.position, move, seen_twice)):
        scores = _proved_scores(outcomes, view.seat)
        best = max(scores, key=lambda each: scores[each].score)
        if cost := scores[best].score - scores[move].score:
            return Verdict(view.seat, move, cost, better=best, score=scores[move], better_score=scores[best])
        return Verdict(view.seat, move, score=scores[move])
    return _estimated(decision)


def _estimated(decision: _Decision) -> Verdict:
    view, move, *_ = decision
    # The second look has its own seed, so that the luck which made a move a suspect does not also convict it.
    for seed, work in enumerate((_FIRST_LOOK, _SECOND_LOOK)):
        scores = _scores(decision, seed, work)
        played = scores.pop(move)
        rival, other = max(scores.items(), key=lambda item: item[1].score)
        gap, margin = other.score - played.score, _margin_of_gap(played, other)
        if gap + margin < _LEAST_ESTIMATED_MISTAKE:
            break
    if gap > margin and gap >= _LEAST_ESTIMATED_MISTAKE:
        return Verdict(view.seat, move, gap, margin, False, rival, played, other)
    return Verdict(view.seat, move, max(0.0, gap), margin, False, score=played)


def _scores(decision: _Decision, seed: int, work: int) -> dict[Move, Estimate]:
    """The advice, which has no history, put right for the draw by repetition."""
    scores = advise(decision.view, seed=seed, work=work)
    if decision.seen_twice:
        scores = {move: Estimate(each.score, each.margin, exact=False) for move, each in scores.items()}
    return scores | dict.fromkeys(decision.repeating, Estimate(0.5, 0.0, exact=False))


def _margin_of_gap(one: Estimate, other: Estimate) -> float:
    if one.exact != other.exact:
        return 0.5  # a move that looks like 70% may be as sure a win as one that is proved
    return math.hypot(one.margin, other.margin)


_MOST_STEPS = 20_000
_LONGEST_DETOUR = 150  # well within the limit of recursion


class _OutOfReachError(Exception):
    pass


def _proved_outcomes(position: Position, move: Move, seen_twice: frozenset[Position]) -> dict[Move, Outcome] | None:
    """The outcomes of at least this move and a best one. None if they are beyond the solver's reach.

    Coming to a position that has been `seen_twice` is a draw.
    """
    try:
        solution = _solved(position, nodes_worth_trying(position, Limits(node_limit=PROOF_NODES)))
        if seen_twice:
            detours = _Detours(seen_twice, stage_of(position))
            return {each: detours.outcome(position.play(each)) for each in position.legal_moves()}
        if move == solution.best_move or solution.outcome.winner == 1 - position.to_move:
            return {move: solution.outcome}
        after = _solved(position.play(move), PROOF_NODES).outcome
    except _OutOfReachError:
        return None
    assert solution.best_move
    if after == solution.outcome:
        return {move: after}
    return {solution.best_move: solution.outcome, move: after}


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
        self.nodes_left = 10 * PROOF_NODES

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
