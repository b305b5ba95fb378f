"""Greedy beside plain Python, how each strategy's cost grows with the board, and how well `look_ahead` plays."""

import os
import statistics
from functools import partial
from random import Random

import pytest

from bench import measure
from bench.plain_greedy import Counts
from pycards import cartel

UNREACHABLE = 2**62

# For each board and seat. Set these for a larger sample, or another.
GAMES = int(os.environ.get("CARTEL_GAMES", "6"))
SEED = os.environ.get("CARTEL_SEED", "1")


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


def look_ahead_wins(side, players, seat, number):
    """Alone, against greedy in every other seat, after one random dealer for each."""
    game, chance = cartel.Game(side, side, players), Random(f"{SEED} {side} {players} {seat} {number}")
    for place in chance.sample(game.free_cells(), players):
        game.play(cartel.Move(cartel.Piece.DEALER, *place))
    while not game.winners:
        play(game, cartel.look_ahead if game.to_move == seat else cartel.greedy, 1, chance)
    return game.winners == (seat,)


@pytest.mark.parametrize(("players", "target"), [(2, 90), (3, 60)])
def test_look_ahead_against_greedy(players, target, report):
    sides, seats = range(5, 10), range(players)
    percent = {
        (side, seat): 100 * statistics.mean(look_ahead_wins(side, players, seat, number) for number in range(GAMES))
        for side in sides
        for seat in seats
    }
    label = f"look_ahead against greedy, {players} barons: % won"
    for side in sides:
        report(f"{label} on {side} x {side}", statistics.mean(percent[side, seat] for seat in seats))
    for seat in seats:
        report(f"{label} from seat {seat + 1}", statistics.mean(percent[side, seat] for side in sides))
    report(f"{label} of all {GAMES * len(percent)} games", statistics.mean(percent.values()), at_least=target)


@pytest.mark.parametrize(("side", "limit"), [(8, 300), (100, 300), (1000, 1000)])
def test_look_ahead_keeps_nobody_waiting(side, limit, report):
    chance, cells, seconds = Random(1), side * side, []
    for players in (1, 2, 3):
        game, taken = cartel.Game(side, side, players, target=UNREACHABLE), 0
        for free in (cells, cells - 1, cells // 2, 20, 9, 8):
            play(game, cartel.random_free, cells - free - taken, chance)
            taken = cells - free
            seconds.append(measure.seconds(partial(cartel.look_ahead, game, chance)))
    report(f"look_ahead, {side} x {side}: milliseconds for the slowest move", 1000 * max(seconds), at_most=limit)
