"""The computer as a player: with open hands by search, and with hidden ones by its networks."""

import functools
import math
import pkgutil
import random
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from pycards.durak.cards import MOVES, Card, Move, Suit
from pycards.durak.kernel import Networks, rule_of_thumb
from pycards.durak.play.repetition import outcomes_avoiding
from pycards.durak.position import Position, game_of
from pycards.durak.rules import Outcome, Rules
from pycards.durak.solver import Limits, Solver, analyse, solve
from pycards.durak.view import View, seen_twice_in, stand_in, viewpoint_of
from pycards.errors import IllegalMoveError

__all__ = ["Bot", "Choice", "Player", "choose_move", "lowest_card", "random_move", "worth"]

Player = Callable[[View, random.Random], Move]


def lowest_card(view: View, rng: random.Random) -> Move:
    """The lowest card, with trumps and then jokers last. It never takes or stops by choice."""
    return min(moves_to_choose_from(view), key=lambda move: worth(move, view.trump))


def random_move(view: View, rng: random.Random) -> Move:
    """Any legal move, each as likely as another."""
    return rng.choice(moves_to_choose_from(view))


def moves_to_choose_from(view: View) -> tuple[Move, ...]:
    if moves := view.legal_moves():
        return moves
    raise IllegalMoveError("the seat has no move: it is the rival's turn, or the game is over")


def drawing_moves(view: View) -> list[Move]:
    """Those that the seat can tell will draw at once, by repetition."""
    position, seen_twice = stand_in(view)[0], seen_twice_in(view)
    # Whether a defender's move ends the bout depends on the attacker's cards.
    can_tell = seen_twice and (view.position or view.seat == view.attacker)
    return [move for move in view.legal_moves() if can_tell and position.play(move) in seen_twice]


def worth(move: Move | Card, trump: Suit) -> tuple[int, int]:
    """The key that sorts the cheapest first."""
    if (card := move if isinstance(move, Card) else move.card) is None:
        return 3, 0
    return (2, 0) if card.rank is None else (card.suit == trump, card.rank)


def networks_for(rules: Rules) -> Networks:
    """Those of the named rule set that these rules are a variant of."""
    return _loaded(str(rules).split()[0])


@functools.cache
def _loaded(name: str) -> Networks:
    return Networks(zlib.decompress(pkgutil.get_data(__name__, f"networks/{name}.bin") or b""))


_NODES_A_SECOND = 5_000_000
_NODES_FOR_A_GLANCE = 20_000


def nodes_worth_trying(position: Position, limits: Limits, threads: int = 1) -> int | None:
    """The node limit for a proof: no more than a glance, if few such positions are solved within the limits."""
    affordable = limits.node_limit or limits.seconds * threads * _NODES_A_SECOND
    return limits.node_limit if _nodes_for_an_easy_proof(position) <= affordable else _NODES_FOR_A_GLANCE


def _nodes_for_an_easy_proof(position: Position) -> float:
    """About what the easiest tenth of random deals with this stock take."""
    rules, stock = position.rules, len(position.stock)
    if not rules.throw_ins:
        return 0
    if rules.transfers:
        stock += 2
    if rules.jokers:  # which proof-number search does not know
        return 300 * 4.4 ** (stock - 4)
    return 25 * 2.9 ** (stock - 4)


class _Traps:
    """Finds, for a player who is lost, how hard each move makes it for the winner."""

    def __init__(self, loser: int, solver: Solver, limits_left: Callable[[], Limits]) -> None:
        self.loser = loser
        self.solver = solver
        self.limits_left = limits_left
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
        if position.outcome or not (seconds := self.limits_left().seconds):
            return math.inf, 0
        if position.to_move == self.loser:
            return min(self.ease(position.play(move)) for move in position.legal_moves())
        outcomes = self.solver.analyse(position, seconds).values()
        mistakes = sum(outcome is Outcome.DRAW or outcome.winner == self.loser for outcome in outcomes)
        return len(outcomes) - mistakes, -mistakes


_SHARE_FOR_A_PROOF = 0.75
_LOOK_AHEAD_NODES = 120_000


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
    return choice_by(Solver(threads=threads), position, Limits(time_limit))


def choice_by(
    solver: Solver, position: Position, limits: Limits, seen_twice: frozenset[Position] = frozenset()
) -> Choice:
    limits_left = functools.partial(limits.left_since, time.monotonic())
    game_of(position)
    if position.outcome:
        raise IllegalMoveError("the game is over")
    nodes = nodes_worth_trying(position, limits, solver.threads)
    if seen_twice:
        return _choice_avoiding(seen_twice, position, Limits(limits.time_limit, nodes))
    solution = solver.solve(position, _SHARE_FOR_A_PROOF * limits.seconds, nodes)
    if solution.outcome.winner == 1 - position.to_move:
        traps = _Traps(position.to_move, solver, limits_left)
        return Choice(min(position.legal_moves(), key=lambda move: traps.ease(position.play(move))), solution.outcome)
    move = solution.best_move or _likeliest_move(position, limits_left().seconds, _LOOK_AHEAD_NODES)
    return Choice(move, solution.outcome)


def _choice_avoiding(seen_twice: frozenset[Position], position: Position, limits: Limits) -> Choice:
    """Any move that keeps a win will do: each circle adds a position to avoid, so there cannot be many."""
    outcomes = outcomes_avoiding(seen_twice, position, limits)
    preference = [Outcome(str(position.to_move + 1)), Outcome.UNKNOWN, Outcome.DRAW, Outcome(str(2 - position.to_move))]
    move = min(outcomes, key=lambda move: (preference.index(outcomes[move]), worth(move, position.trump)))
    return Choice(move, outcomes[move])


def _likeliest_move(position: Position, seconds: float, nodes: int) -> Move:
    _, scores = networks_for(position.rules).foreseen_scores(game_of(position), seconds, nodes, False)
    return MOVES[scores[0][0]]


# As in csrc/durak/hidden/beginner.pxd.
_EASY_HABITS = {"dearest_added": 8.5, "dearest_spent": 20, "oversight": 0.4, "whim": 5, "fondness_for_pairs": 0}
# The chance that the rival is weaker than the bot, before he has moved. It is set low, because the bold opening that
# routs a beginner loses to an equal.
_CONFIDENCE = 0.35
_CONFIDENCE_IN_TRAPS = 0.75
_SAMPLING_WORK = 1_500_000
_TRAPPING_WORK = 250_000
# A proof that fails and the look-ahead after it must stay well under a second together.
_PROOF_NODES = 1_000_000
_NODES_AFTER_A_PROOF = 30_000


@dataclass(frozen=True, slots=True)
class Bot:
    """A player: call it with a `View` and a `random.Random` to get its move. Nothing else affects that.

    `level` is one of `LEVELS`, or its number from 1. Only the hardest searches, and is exact once it knows both hands.
    """

    LEVELS: ClassVar[tuple[str, ...]] = ("easy", "medium", "hard")

    level: str | int = LEVELS[-1]

    def __post_init__(self) -> None:
        numbered: dict[str | int, str] = dict(enumerate(self.LEVELS, 1))
        if self.level not in (*self.LEVELS, *numbered):
            raise ValueError(f"level must be {', '.join(self.LEVELS)} or 1 to {len(numbered)}, not {self.level!r}")
        object.__setattr__(self, "level", numbered.get(self.level, self.level))

    def __call__(self, view: View, rng: random.Random) -> Move:
        position, unseen = stand_in(view)
        moves = moves_to_choose_from(view)
        if len(moves) == 1:
            return moves[0]
        networks, seed = networks_for(view.rules), rng.getrandbits(64)
        if self.level == "easy":
            return MOVES[rule_of_thumb(viewpoint_of(view), seed, _EASY_HABITS)]
        if self.level == "medium":
            return MOVES[networks.policy_move(viewpoint_of(view), seed, 1)]
        if not unseen and (seen_twice := seen_twice_in(view)):
            return _choice_avoiding(seen_twice, position, Limits(node_limit=_PROOF_NODES)).move
        if not unseen:
            return _with_both_hands_known(position, seed)
        if drawing := drawing_moves(view):
            scores = networks.sampled_scores(viewpoint_of(view), seed, _SAMPLING_WORK)
            return MOVES[max(scores, key=lambda scored: 0.5 if MOVES[scored[0]] in drawing else scored[1])[0]]
        return MOVES[networks.sampled_move(viewpoint_of(view), seed, _SAMPLING_WORK, _CONFIDENCE)]


def _with_both_hands_known(position: Position, seed: int) -> Move:
    """Short of a win, it picks among the moves that keep the outcome the one that a rival most often fails against."""
    solution = solve(position, node_limit=nodes_worth_trying(position, Limits(node_limit=_PROOF_NODES)))
    if solution.best_move is None or solution.outcome.winner == position.to_move:
        return solution.best_move or _likeliest_move(position, math.inf, _NODES_AFTER_A_PROOF)
    moves = list(position.legal_moves())
    if solution.outcome is Outcome.DRAW:
        outcomes = analyse(position, node_limit=_PROOF_NODES)
        moves = [move for move in moves if outcomes[move] is Outcome.DRAW or move == solution.best_move]
    networks, game, work = networks_for(position.rules), game_of(position), _TRAPPING_WORK // len(moves)
    return max(moves, key=lambda move: networks.trap_score(game, move._number, seed, work, _CONFIDENCE_IN_TRAPS))
