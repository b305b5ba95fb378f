"""The computer with hidden hands. docs/bot.md gives its method and its strength."""

import random
from dataclasses import dataclass
from typing import ClassVar

from pycards.durak.cards import MOVES, Move
from pycards.durak.players.budget import Budget
from pycards.durak.players.open_hand import attempted_proof, best_move
from pycards.durak.players.simple import moves_to_choose_from
from pycards.durak.players.weights import networks_for
from pycards.durak.position import Outcome, Position, game_of
from pycards.durak.solver import analyse
from pycards.durak.view import View, stand_in

# How loosely the levels that do not search follow their instinct.
_HEAT = {"easy": 16.0, "medium": 1.0}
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
        if self.level in _HEAT:
            return MOVES[networks.instinctive_move(game_of(position), unseen, seed, _HEAT[str(self.level)])]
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
