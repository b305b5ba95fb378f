"""Two computer players against each other, and how far the score can be trusted."""

import contextlib
import functools
import math
import operator
import random
import reprlib
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass

from pycards.durak import resources
from pycards.durak.deals import random_deals
from pycards.durak.game import Game, state_of
from pycards.durak.play.players import Bot, Player, lowest_card, random_move
from pycards.durak.position import Position, game_of
from pycards.durak.rules import DURNIUS, Rules, checked
from pycards.durak.view import View
from pycards.errors import IllegalMoveError

__all__ = ["MatchResult", "job_count", "match"]

_DEALS_AHEAD_PER_JOB = 8  # so that one long deal does not leave the other jobs idle
_Z = 1.96  # for 95%


@dataclass(frozen=True, slots=True)
class MatchResult:
    """The first player's games."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    by_deal: tuple[int, ...] = (0, 0, 0, 0, 0)
    """How many deals gave him 0, 0.5, 1, 1.5 and 2 points from their two games."""

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """From 0 to 1. A draw is a half."""
        return (self.wins + self.draws / 2) / self.games if self.games else 0.5

    @property
    def interval(self) -> tuple[float, float]:
        """The score's 95% interval. A deal's two games share their luck, so they count as one observation.

        About two lost and two won deals are added first, as in the Agresti-Coull interval, so that a short or one-sided
        match does not look certain.
        """
        observed = [(half_points / 4, count) for half_points, count in enumerate(self.by_deal)]
        weighted = [*observed, (0, _Z**2 / 2), (1, _Z**2 / 2)]
        total = sum(weight for _, weight in weighted)
        mean = sum(score * weight for score, weight in weighted) / total
        variance = sum((score - mean) ** 2 * weight for score, weight in weighted) / total
        margin = _Z * math.sqrt(variance / total)
        return max(0.0, mean - margin), min(1.0, mean + margin)

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.score:.1%} (95% interval {low:.1%} to {high:.1%}) in {self.games:,} games:"
            f" {self.wins:,} won, {self.draws:,} drawn, {self.losses:,} lost"
        )


def with_deal(result: MatchResult, half_points: list[int]) -> MatchResult:
    """The result after one more deal, whose two games each gave 0, 1 or 2 half points."""
    return MatchResult(
        result.wins + half_points.count(2),
        result.draws + half_points.count(1),
        result.losses + half_points.count(0),
        tuple(count + (total == sum(half_points)) for total, count in enumerate(result.by_deal)),
    )


def match(
    first: Player,
    second: Player,
    deals: int | Iterable[Position],
    rules: Rules | str | None = None,
    seed: int | None = None,
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    open_hands: bool = False,
    progress: Callable[[MatchResult], object] | None = None,
) -> MatchResult:
    """The first player's result on `deals`: that many random ones, or these positions, which have their own rules.

    Games run on `jobs` threads, or on the `executor`; a seed gives the same result either way. Unasked, only the
    package's own players run side by side. `progress` is called with the result so far after each deal.
    """
    for player in (first, second):
        if not callable(player):
            raise TypeError(f"a player is a function of a View and a random.Random, not {type(player).__name__}")
    jobs = job_count((first, second), jobs) if executor is None else resources.job_count(jobs, local=False)
    seed = random.SystemRandom().getrandbits(64) if seed is None else operator.index(seed)
    play = functools.partial(_both_seats, (first, second), open_hands, seed)
    result = MatchResult()
    with contextlib.closing(_in_order(play, _deals(deals, rules, seed), jobs, executor)) as played:
        for half_points in played:
            result = with_deal(result, half_points)
            if progress:
                progress(result)
    if not result.games:
        raise ValueError("a match needs at least one deal")
    return result


def job_count(players: Iterable[Player], jobs: int | None) -> int:
    """How many games to play at once. A user's player may keep state, which games side by side would mix up."""
    keep_no_state = all(type(player) is Bot or player is lowest_card or player is random_move for player in players)
    return resources.job_count(1 if jobs is None and not keep_no_state else jobs, local=True)


def _deals(deals: int | Iterable[Position], rules: Rules | str | None, seed: int) -> Iterator[Position]:
    wanted = None if rules is None else checked(rules)
    if not isinstance(deals, Iterable):
        deals = random_deals(deals, seed, wanted or DURNIUS)
    for deal in deals:
        game_of(deal)
        if wanted not in (None, deal.rules):
            raise ValueError(f"the match is under {wanted}, but a deal is under {deal.rules}: {deal}")
        yield deal


def _in_order(
    play: Callable[..., list[int]], deals: Iterator[Position], jobs: int, executor: Executor | None
) -> Generator[list[int], None, None]:
    """Results in the order of the deals, so that a match that is cut short does not favour quick games."""
    if jobs == 1 and executor is None:
        yield from (play(number, deal) for number, deal in enumerate(deals))
        return
    pending: deque[Future[list[int]]] = deque()
    with contextlib.ExitStack() as cleanup:
        if executor is None:
            executor = cleanup.enter_context(ThreadPoolExecutor(jobs))
            play = functools.partial(play, stop=(stop := threading.Event()))
            cleanup.callback(stop.set)
        cleanup.callback(lambda: [future.cancel() for future in pending])
        for number, deal in enumerate(deals):
            pending.append(executor.submit(play, number, deal))
            if len(pending) >= _DEALS_AHEAD_PER_JOB * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _both_seats(
    players: tuple[Player, Player],
    open_hands: bool,
    seed: int,
    number: int,
    deal: Position,
    stop: threading.Event | None = None,
) -> list[int]:
    """The first player's half points from each seat."""
    half_points = []
    for seat in (0, 1):
        game = Game(deal, open_hands)
        # Chance goes with the seat, like the cards, so that it favours neither player.
        rngs = [random.Random(f"durak match {seed} {number} {each}") for each in (0, 1)]
        while (outcome := game.outcome) is None:
            if stop and stop.is_set():
                return []
            mover = state_of(game).to_move
            _take_turn(game, players[mover != seat], "first" if mover == seat else "second", rngs[mover])
        half_points.append({seat: 2, None: 1}.get(outcome.winner, 0))
    return half_points


def _take_turn(game: Game, player: Player, ordinal: str, rng: random.Random) -> None:
    view = game.view(state_of(game).to_move)
    try:
        move = player(view, rng)
    except (Exception, SystemExit) as error:
        raise RuntimeError(f"{_culprit(player, ordinal, view)} raised {_summary(error)}") from error
    try:
        game.play(move)
    except (IllegalMoveError, TypeError) as error:
        cause = error if isinstance(error, IllegalMoveError) else "that is not a move"
        raise IllegalMoveError(f"{_culprit(player, ordinal, view)} returned {reprlib.repr(move)}: {cause}") from None


def _culprit(player: Player, ordinal: str, view: View) -> str:
    name = getattr(player, "__name__", None) or repr(player)
    return f"the {ordinal} player, {name}, given the view '{view}' under {view.rules},"


def _summary(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({frame.filename}:{frame.lineno})"
