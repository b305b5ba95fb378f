"""The computer as a player."""

import array
import functools
import math
import random
import struct
import time
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from pycards.durak import resources
from pycards.durak.cards import MOVES, Move, Suit
from pycards.durak.kernel import Networks
from pycards.durak.position import Position, game_of
from pycards.durak.rules import Outcome, Rules
from pycards.durak.solver import Limits, Solution, analyse, solve
from pycards.durak.view import View, stand_in
from pycards.errors import IllegalMoveError


def lowest_card(view: View, rng: random.Random) -> Move:
    """The lowest card, with trumps and then jokers last. It never takes or stops by choice."""
    return min(moves_to_choose_from(view), key=lambda move: _worth(move, view.trump))


def random_move(view: View, rng: random.Random) -> Move:
    """Any legal move, each as likely as another."""
    return rng.choice(moves_to_choose_from(view))


def moves_to_choose_from(view: View) -> tuple[Move, ...]:
    if moves := view.legal_moves():
        return moves
    raise IllegalMoveError("the seat has no move: it is the rival's turn, or the game is over")


def _worth(move: Move, trump: Suit) -> tuple[int, int]:
    if (card := move.card) is None:
        return 3, 0
    return (2, 0) if card.rank is None else (card.suit == trump, card.rank)


FOLDER = Path(__file__).with_name("networks")
_STEP = 2**-9


def networks_for(rules: Rules) -> Networks:
    """Those of the named rule set that these rules are a variant of."""
    return _loaded(str(rules).split()[0])


@functools.cache
def _loaded(name: str) -> Networks:
    return Networks(unpacked((FOLDER / f"{name}.bin").read_bytes()).tobytes())


def packed(weights: Iterable[float]) -> bytes:
    steps = [round(weight / _STEP) for weight in weights]
    return zlib.compress(struct.pack(f"<{len(steps)}h", *steps), level=9)


def unpacked(data: bytes) -> "array.array[float]":
    steps = zlib.decompress(data)
    return array.array("f", [step * _STEP for step in struct.unpack(f"<{len(steps) // 2}h", steps)])


_NODES_A_SECOND = 5_000_000
_NODES_FOR_A_GLANCE = 20_000


@dataclass(frozen=True, slots=True)
class Budget:
    deadline: float = math.inf
    nodes: int | None = None
    """For each search."""
    threads: int = 1

    @staticmethod
    def of_seconds(time_limit: float | None, threads: int | None = 1) -> "Budget":
        return Budget(time.monotonic() + Limits(time_limit).seconds, None, resources.thread_count(threads))

    @property
    def seconds(self) -> float:
        return max(0, self.deadline - time.monotonic())

    def nodes_worth_trying(self, position: Position) -> int | None:
        """The node limit for a proof: no more than a glance, if few such positions are solved within the budget."""
        affordable = self.nodes or self.seconds * self.threads * _NODES_A_SECOND
        return self.nodes if _nodes_for_an_easy_proof(position) <= affordable else _NODES_FOR_A_GLANCE


def _nodes_for_an_easy_proof(position: Position) -> float:
    """About what the easiest tenth of random deals with this stock take."""
    rules, stock = position.rules, len(position.stock)
    if not rules.throw_ins:
        return 0
    if rules.transfers:
        return 300 * 4.4 ** (stock - 2)
    if rules.jokers:  # which the planner does not know
        return 300 * 4.4 ** (stock - 4)
    return 25 * 2.9 ** (stock - 4)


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
        from pycards.durak.play.players import networks_for  # not at the top, where it would slow every start

        networks = networks_for(position.rules)
        _, scores = networks.foreseen_scores(game_of(position), budget.seconds, _LOOK_AHEAD_NODES, False)
        return MOVES[scores[0][0]]
    return solution.best_move


# How loosely the levels that do not search follow the policy network.
_TEMPERATURE = {"easy": 16.0, "medium": 1.0}
# The chance, as the search takes it, that the rival is weaker than the bot.
_CONFIDENCE = 0.75
_SAMPLING_WORK = 300_000
_TRAPPING_WORK = 150_000
_PROOF = Budget(nodes=2_000_000)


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
        if self.level in _TEMPERATURE:
            return MOVES[networks.policy_move(game_of(position), unseen, seed, _TEMPERATURE[str(self.level)])]
        if not unseen:
            return _with_both_hands_known(position, seed)
        return MOVES[networks.sampled_move(game_of(position), unseen, seed, _SAMPLING_WORK, _CONFIDENCE)]


def _with_both_hands_known(position: Position, seed: int) -> Move:
    """Short of a win, it picks among the moves that keep the outcome the one that a rival most often fails against."""
    solution = attempted_proof(position, _PROOF)
    if solution.best_move is None or solution.outcome.winner == position.to_move:
        return best_move(solution, _PROOF)
    moves = list(position.legal_moves())
    if solution.outcome is Outcome.DRAW:
        outcomes = analyse(position, node_limit=_PROOF.nodes)
        moves = [move for move in moves if outcomes[move] is Outcome.DRAW or move == solution.best_move]
    networks, game, work = networks_for(position.rules), game_of(position), _TRAPPING_WORK // len(moves)
    return max(moves, key=lambda move: networks.trap_score(game, move._number, seed, work, _CONFIDENCE))
