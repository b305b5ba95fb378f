"""Writes training data as JSON Lines: the positions of random games, each with the value of every move.

    python examples/label_positions.py 100 > labels.jsonl

A value is for the player to move: 1 wins, 0 draws, -1 loses. It holds only under the rules that are stored beside it.
"""

import json
import random
import sys
from collections.abc import Iterator

from pycards import durak


def random_play(games: int, seed: int) -> Iterator[durak.Position]:
    chance = random.Random(seed)
    for position in durak.random_deals(games, seed):
        while position.outcome is None:
            yield position
            position = position.play(chance.choice(position.legal_moves()))


def value(outcome: durak.Outcome, seat: int) -> int:
    return 0 if outcome.winner is None else 1 if outcome.winner == seat else -1


def main(games: int) -> None:
    positions = (position for position in random_play(games, seed=1) if len(position.legal_moves()) > 1)
    for solution in durak.solve_many(positions, all_moves=True):
        position = solution.position
        values = {str(move): value(outcome, position.to_move) for move, outcome in solution.moves}
        label = {"position": str(position), "rules": str(position.rules), "to_move": position.to_move, "values": values}
        print(json.dumps(label))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10)
