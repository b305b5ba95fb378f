"""Where a game was won and lost, judged by what each player could see."""

import contextlib
import itertools
import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from pycards.durak import resources
from pycards.durak.cards import Move
from pycards.durak.game import Game
from pycards.durak.play.advice import Estimate, advise, proved_scores
from pycards.durak.play.players import drawing_moves, nodes_worth_trying
from pycards.durak.play.repetition import outcomes_avoiding
from pycards.durak.position import Position
from pycards.durak.rules import Outcome
from pycards.durak.solver import Limits, best_line, solve
from pycards.durak.view import View, seen_twice_in

_FIRST_LOOK = 50_000
_SECOND_LOOK = 500_000
_LEAST_ESTIMATED_MISTAKE = 0.05  # the networks have an error of their own, which no margin shows
_PROOF_NODES = 2_000_000
_DETOUR_LIMITS = Limits(node_limit=10 * _PROOF_NODES)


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
    """That of the move. None if it was forced, or the rival's in a one-sided game."""
    better_score: Estimate | None = None


class Review(tuple[Verdict, ...]):
    """A `Verdict` for each of a game's moves."""

    _game: Game

    def scores(self, seat: int) -> tuple[float, ...]:
        """After each bout: the score of the seat's latest choice, or the result. Empty if he had no choice."""
        judged = [verdict.score.score if verdict.score and verdict.seat == seat else None for verdict in self]
        if not (chosen := [score for score in judged if score is not None]):
            return ()
        latest = list(itertools.accumulate(judged, lambda last, new: last if new is None else new, initial=chosen[0]))
        if outcome := self._game.outcome:
            latest[-1] = {seat: 1.0, None: 0.5}.get(outcome.winner, 0.0)
        return tuple(latest[end] or 0.0 for end in self._ends())

    def mistakes(self, seat: int) -> dict[int, int]:
        """For each bout in which the seat made one, the index of his worst there. The worst of all comes first."""
        bouts = [number for number, bout in enumerate(self._game.bouts) for _ in bout.moves]
        worst: dict[int, int] = {}
        for index in sorted(range(len(self)), key=lambda index: -self[index].cost):
            if self[index].better and self[index].seat == seat:
                worst.setdefault(bouts[index], index)
        return worst

    def punishment(self, index: int) -> Game:
        """The game with perfect play after a move whose verdict is exact. It stops short if the solver must."""
        game = self._game.copy()
        while len(game.moves) > index + 1:
            game.undo()
        while (position := game.position) and game.seen_twice and not game.outcome:
            scores = proved_scores(outcomes_avoiding(game.seen_twice, position, _DETOUR_LIMITS), position.to_move)
            if len(scores) < len(position.legal_moves()):
                return game
            game.play(max(scores, key=lambda move: scores[move].score))
        with contextlib.suppress(TimeoutError):
            for move in best_line(position, node_limit=_PROOF_NODES) if position and not game.outcome else ():
                game.play(move)
        return game

    def svg(self) -> str:
        """A graph of each player's `scores`, with his mistakes marked."""
        from pycards.durak import pictures

        return pictures.score_graph({seat: (self.scores(seat), self.mistakes(seat)) for seat in (0, 1)})

    _repr_svg_ = svg

    def _ends(self) -> Iterator[int]:
        return itertools.accumulate(len(bout.moves) for bout in self._game.bouts)


def review(game: Game, *, jobs: int | None = None, progress: Callable[[int, int], object] | None = None) -> Review:
    """A verdict on each of `game.moves`, from what its player could know. It is the same for any number of `jobs`.

    `progress` is called with how many moves are judged, and how many there are.
    """
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game, as from durak.read_game, not {type(game).__name__}")
    verdicts = []
    threads = ThreadPoolExecutor(resources.job_count(jobs, local=True))
    try:
        for verdict in threads.map(_verdict, _views_before_moves(game), game.moves):
            verdicts.append(verdict)
            if progress:
                progress(len(verdicts), len(game.moves))
    finally:
        threads.shutdown(cancel_futures=True)
    result = Review(verdicts)
    result._game = game.copy()
    return result


def _views_before_moves(game: Game) -> list[View]:
    """The mover's, or in a one-sided game the only one that there is."""
    game, views = game.copy(), []
    for state in reversed([state for bout in game.bouts for state in bout.positions[:-1]]):
        game.undo()
        views.append(game.view(state.to_move if game.seat is None else game.seat))
    return views[::-1]


def _verdict(view: View, move: Move) -> Verdict:
    if view.to_move != view.seat:
        return Verdict(view.to_move, move, exact=False)
    if len(view.legal_moves()) == 1:
        return Verdict(view.seat, move)
    outcomes = _outcomes(view.position, move, seen_twice_in(view)) if view.position else {move: Outcome.UNKNOWN}
    if Outcome.UNKNOWN in outcomes.values():
        return _estimated(view, move)
    scores = proved_scores(outcomes, view.seat)
    best = max(scores, key=lambda each: scores[each].score)
    if cost := scores[best].score - scores[move].score:
        return Verdict(view.seat, move, cost, better=best, score=scores[move], better_score=scores[best])
    return Verdict(view.seat, move, score=scores[move])


def _outcomes(position: Position, move: Move, seen_twice: frozenset[Position]) -> dict[Move, Outcome]:
    """Those of at least this move and a best one."""
    solution = solve(position, node_limit=nodes_worth_trying(position, Limits(node_limit=_PROOF_NODES)))
    if seen_twice and solution.best_move:
        return outcomes_avoiding(seen_twice, position, _DETOUR_LIMITS)
    if not solution.best_move or move == solution.best_move or solution.outcome.winner == 1 - position.to_move:
        return {move: solution.outcome}
    return {move: solve(position.play(move), node_limit=_PROOF_NODES).outcome, solution.best_move: solution.outcome}


def _estimated(view: View, move: Move) -> Verdict:
    # The second look has its own seed, so that the luck which made a move a suspect does not also convict it.
    for seed, work in enumerate((_FIRST_LOOK, _SECOND_LOOK)):
        scores = advise(view, seed=seed, work=work)
        played = scores.pop(move)
        rival, other = max(scores.items(), key=lambda item: item[1].score)
        gap, margin = other.score - played.score, math.hypot(played.margin, other.margin)
        if played.exact != other.exact and move not in drawing_moves(view):
            margin = 0.5  # a move that looks like 70% may be as sure a win as one that is proved
        if gap + margin < _LEAST_ESTIMATED_MISTAKE:
            break
    if gap > margin and gap >= _LEAST_ESTIMATED_MISTAKE:
        return Verdict(view.seat, move, gap, margin, False, rival, played, other)
    return Verdict(view.seat, move, max(0.0, gap), margin, False, score=played)
