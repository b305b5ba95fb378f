"""A cartel tournament between the four built-in strategies and one of your own."""

from collections import Counter
from itertools import permutations
from random import Random

from pycards import cartel


def loner(game: cartel.Game, chance: Random) -> cartel.Move:
    """A strategy is any function like this one, which puts a dealer far from the police and from other dealers."""

    def trouble(place: tuple[int, int]) -> tuple[int, int, float]:
        cell = game.cell(*place)
        return cell.police, cell.sellers, chance.random()

    return cartel.Move(cartel.Piece.DEALER, *min(game.free_cells(), key=trouble))


def play(seats: tuple[cartel.Strategy, ...], chance: Random) -> list[cartel.Strategy]:
    """Play a game to its end, and return the winners."""
    game = cartel.Game(rows=6, columns=6, players=len(seats))
    while not game.winners:
        game.play(seats[game.to_move](game, chance))
    return [seats[player] for player in game.winners]


def main() -> None:
    strategies = [cartel.first_free, cartel.random_free, cartel.greedy, cartel.look_ahead, loner]
    chance = Random(1)
    points = Counter()
    for seats in permutations(strategies, 2):
        winners = play(seats, chance)
        for strategy in seats:
            points[strategy.__name__] += (strategy in winners) / len(winners)
    for name, score in points.most_common():
        print(f"{name:<12}{score:5.1f}")


if __name__ == "__main__":
    main()
