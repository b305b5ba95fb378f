"""Draws choices from the proofs of random positions, and measures what each move costs the search."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from pycards.durak.files.notation import RANKS
from pycards.durak.rules import HAND_SIZE, Rules, switches

Game = Any  # the probe module's own class

TABLE_BYTES = 1 << 20
NODE_LIMIT = 200_000
HOPELESS = 6  # a move is given up once it has cost this many times as much as one that succeeds
STRAY_SHARE = 0.15  # the search also meets the positions that follow its mistakes
FORK_SHARE = 0.3
FORK_BELOW = 20_000  # nodes; small proofs are cheap to sample, so their walks may fork
LONGEST_WALK = 200  # in moves; with transfers, a game may be endless
VALUATION_LIMIT = 60_000
CARELESS_SHARE = 0.3


@dataclass(frozen=True)
class Trial:
    move: int
    succeeds: bool
    nodes: int


@dataclass(frozen=True)
class Sample:
    """A choice in which some move succeeds."""

    choice: int
    trials: list[Trial]
    features: bytes  # a row for each trial


@dataclass(frozen=True)
class Valuation:
    attacker_wins: bool | None  # None if the search gave up
    nodes: int
    features: bytes


class Sampler:
    def __init__(self, kernel: ModuleType, rules: Rules, chance: random.Random) -> None:
        self._kernel = kernel
        self._rules = switches(rules)
        self._probe = kernel.Probe(TABLE_BYTES)
        self._chance = chance

    def samples(self, in_hands: int, stock: int) -> Iterator[Sample]:
        """The choices along a walk through one random position's proof."""
        return self._walk(self._deal(in_hands, stock), content_seat=self._chance.randrange(2))

    def valuations(self, count: int) -> Iterator[Valuation]:
        """Positions between bouts, after careless play from deals with a stock. Games that end too soon give none."""
        for _ in range(count):
            game = self._deal(2 * HAND_SIZE, self._chance.choice([2, 4, 6, 8]))
            left = self._chance.choice([0, 0, self._chance.randint(1, 6)])
            while (moves := self._probe.ordered_moves(game)) and (game.attacks() or len(game.stock()) > left):
                game = game.play(self._chance.choice(moves) if self._chance.random() < CARELESS_SHARE else moves[0])
            if moves:
                wins, nodes = self._probe.settle(game, game.to_move, self._chance.random() < 0.5, VALUATION_LIMIT)
                yield Valuation(wins, nodes, self._probe.features(game))

    def _deal(self, in_hands: int, stock: int) -> Game:
        deck = self._chance.sample(range(4 * RANKS), in_hands + stock)
        split = in_hands // 2 + (0 if stock else self._chance.randint(-2, 2))
        trump = deck[-1] // RANKS if stock else 0
        parts = map(bytes, (deck[:split], deck[split:in_hands], deck[in_hands:]))
        return self._kernel.Game.create(self._rules, trump, *parts)

    def _walk(self, game: Game, content_seat: int) -> Iterator[Sample]:
        """Follow the move that the search would settle on, or where all fail, a move in proportion to its cost.

        A draw will do for `content_seat`, and so will not for the other.
        """
        for _ in range(LONGEST_WALK):
            if (choice := self._probe.choice(game)) is None:
                return
            moves = self._probe.ordered_moves(game)
            trials = self._try(game, moves, content_seat) if len(moves) > 1 else None
            if not trials:
                move = moves[0]
            elif good := [trial.move for trial in trials if trial.succeeds]:
                yield Sample(choice, trials, b"".join(self._probe.features(game, move) for move in moves))
                move = self._chance.choice(moves) if self._chance.random() < STRAY_SHARE else good[0]
            else:
                costs = [trial.nodes + 1 for trial in trials]
                if sum(costs) < FORK_BELOW and self._chance.random() < FORK_SHARE:
                    yield from self._walk(game.play(self._chance.choice(moves)), content_seat)
                (move,) = self._chance.choices(moves, costs)
            game = game.play(move)

    def _try(self, game: Game, moves: list[int], content_seat: int) -> list[Trial] | None:
        """Search each move from an empty table. None if the position is too hard."""
        trials, limit, succeeded = [], NODE_LIMIT, False
        for move in moves:
            succeeds, nodes = self._probe.settle(game.play(move), game.to_move, game.to_move == content_seat, limit)
            if succeeds is None and not succeeded:
                return None
            if succeeds:
                limit, succeeded = min(limit, HOPELESS * (nodes + 1)), True
            trials.append(Trial(move, bool(succeeds), nodes))
        return trials
