"""Draws choices from the proofs of random positions, and measures what each move costs the search."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from pycards.durak.cards import RANKS
from pycards.durak.rules import Rules, switches

Game = Any  # the probe module's own class

TABLE_BYTES = 1 << 20
HEADROOM = 3  # a move may take this many times the nodes that a position may
HOPELESS = 6  # a move is given up once it has cost this many times as much as one that succeeds
STRAY_SHARE = 0.15  # the search also meets the positions that follow its mistakes
CARELESS_SHARE = 0.6  # of one player's moves, on the way to a position that is small enough
FORK_SHARE = 0.3
FORK_BELOW = 20_000  # nodes; small proofs are cheap to sample, so their walks may fork
LONGEST_WALK = 200  # in moves; with transfers, a game may be endless
LARGEST_EVEN_ENDGAME = 16  # in cards; larger ones come of many takes, and are lopsided
LARGEST_SMALL_HAND = 6
LEAD = 0  # the number of that choice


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


class Sampler:
    def __init__(self, kernel: ModuleType, rules: Rules, chance: random.Random) -> None:
        self._kernel = kernel
        self._rules = switches(rules)
        self._probe = kernel.Probe(TABLE_BYTES)
        self._chance = chance

    def samples(self, in_hands: int, stock: int, nodes: int) -> Iterator[Sample]:
        """The choices along a walk through one proof of up to so many nodes.

        A random position is played on until it is that small, with good moves for one player and any for the other.
        Such are the positions that proof-number search hands over.
        """
        game = self._deal(in_hands, stock)
        careful_seat, content_seat = self._chance.randrange(2), self._chance.randrange(2)
        for _ in range(LONGEST_WALK):
            if (choice := self._probe.choice(game)) is None:
                return
            if choice == LEAD and self._probe.settle(game, content_seat, True, nodes)[0] is not None:
                yield from self._walk(game, content_seat, HEADROOM * nodes)
                return
            moves = self._probe.ordered_moves(game)
            is_careless = game.to_move != careful_seat and self._chance.random() < CARELESS_SHARE
            game = game.play(self._chance.choice(moves) if is_careless else moves[0])

    def _deal(self, in_hands: int, stock: int) -> Game:
        deck = self._chance.sample(range(4 * RANKS), in_hands + stock)
        split = in_hands // 2 + (0 if stock else self._chance.randint(-2, 2))
        if in_hands > LARGEST_EVEN_ENDGAME:
            few = self._chance.randint(1, LARGEST_SMALL_HAND)
            split = self._chance.choice([few, in_hands - few])
        trump = deck[-1] // RANKS if stock else 0
        parts = map(bytes, (deck[:split], deck[split:in_hands], deck[in_hands:]))
        return self._kernel.Game.create(self._rules, trump, *parts)

    def _walk(self, game: Game, content_seat: int, limit: int) -> Iterator[Sample]:
        """Follow the move that the search would settle on, or where all fail, a move in proportion to its cost.

        A draw will do for `content_seat`, and so will not for the other.
        """
        for _ in range(LONGEST_WALK):
            if (choice := self._probe.choice(game)) is None:
                return
            moves = self._probe.ordered_moves(game)
            trials = self._try(game, moves, content_seat, limit) if len(moves) > 1 else None
            if not trials:
                move = moves[0]
            elif good := [trial.move for trial in trials if trial.succeeds]:
                yield Sample(choice, trials, b"".join(self._probe.features(game, move) for move in moves))
                move = self._chance.choice(moves) if self._chance.random() < STRAY_SHARE else good[0]
            else:
                costs = [trial.nodes + 1 for trial in trials]
                if sum(costs) < FORK_BELOW and self._chance.random() < FORK_SHARE:
                    yield from self._walk(game.play(self._chance.choice(moves)), content_seat, limit)
                (move,) = self._chance.choices(moves, costs)
            game = game.play(move)

    def _try(self, game: Game, moves: list[int], content_seat: int, limit: int) -> list[Trial] | None:
        """Search each move from an empty table. None if the position is too hard."""
        trials, succeeded = [], False
        for move in moves:
            succeeds, nodes = self._probe.settle(game.play(move), game.to_move, game.to_move == content_seat, limit)
            if succeeds is None and not succeeded:
                return None
            if succeeds:
                limit, succeeded = min(limit, HOPELESS * (nodes + 1)), True
            trials.append(Trial(move, bool(succeeds), nodes))
        return trials
