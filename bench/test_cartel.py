"""Greedy beside plain Python, and how each strategy's cost grows with the board."""

import statistics
from random import Random

import pytest

from bench import measure
from bench.plain_greedy import Counts
from pycards import cartel

UNREACHABLE = 2**62


def play(game, strategy, moves, chance):
    for _ in range(moves):
        game.play(strategy(game, chance))


def half_full(rows, columns):
    game = cartel.Game(rows, columns, players=2, target=UNREACHABLE)
    play(game, cartel.random_free, rows * columns // 2, Random(1))
    return game


def greedy_moves(game, count):
    return lambda: [cartel.greedy(game, None) for _ in range(count)]


def test_greedy_beside_plain_python(report):
    game = half_full(100, 100)
    counts = Counts(game)
    assert counts.greedy() == cartel.greedy(game, Random())
    ratio = 100 * measure.time_ratio(counts.greedy, greedy_moves(game, 100))
    report("greedy, half-full 100 x 100: times as fast as plain Python", ratio, at_least=100)
    report("greedy, half-full 100 x 100: milliseconds", 10 * measure.seconds(greedy_moves(game, 100)))


@pytest.mark.parametrize(("small", "large"), [((40, 25), (100, 100)), ((400, 250), (1000, 1000))])
def test_greedy_on_ten_times_the_cells(small, large, report):
    count = 10**6 // (large[0] * large[1])
    ratio = 10 * measure.time_ratio(
        greedy_moves(half_full(*large), count), greedy_moves(half_full(*small), 10 * count), rounds=15
    )
    report("greedy: cost on {} x {}, over {} x {}".format(*large, *small), ratio, at_most=12)


@pytest.mark.parametrize("strategy", [cartel.first_free, cartel.random_free])
def test_a_move_costs_the_same_on_any_board(strategy, report):
    chance = Random(1)
    large, small = (cartel.Game(side, side, players=2, target=UNREACHABLE) for side in (1000, 30))

    def seconds_for_nine_moves(game):
        seconds = measure.seconds(lambda: play(game, strategy, 9, chance))
        for _ in range(9):
            game.undo()
        return seconds

    for percent in (0, 50, 90, 99):
        for game in (large, small):
            taken = game.rows * game.columns - len(game.free_cells())
            play(game, strategy, game.rows * game.columns * percent // 100 - taken, chance)
        ratio = statistics.median(seconds_for_nine_moves(large) / seconds_for_nine_moves(small) for _ in range(1000))
        report(f"{strategy.__name__}, {percent}% full: cost on 1000 x 1000, over 30 x 30", ratio, at_most=3)
