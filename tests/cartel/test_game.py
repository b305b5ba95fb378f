"""Worked examples of the rules, the limits, and bad arguments."""

import copy
import pickle
import runpy
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycards import IllegalMoveError, InputError, cartel
from pycards.cartel import Game, Move, Piece

STRATEGIES = [cartel.first_free, cartel.random_free, cartel.greedy, cartel.look_ahead]

anything = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 5) | st.integers() | st.floats() | st.text(max_size=2),
    lambda inner: st.lists(inner, max_size=4).map(tuple),
)


def test_sales_are_shared_fines_add_up_and_payment_waits_for_the_round():
    game = Game(5, 5, players=2)
    game.play(Move(Piece.DEALER, 0, 0))
    assert (game.incomes, game.money) == ((4 * 2520, 0), (0, 0))
    game.play(Move(Piece.DEALER, 2, 2))
    assert game.incomes == game.money == (3 * 2520 + 1260, 8 * 2520 + 1260)
    game.play(Move(Piece.POLICE, 0, 2))
    game.play(Move(Piece.POLICE, 0, 3))
    assert game.incomes == (3 * 2520 + 1260 - 2 * 1050, 8 * 2520 + 1260 - 1050)


def test_a_board_filled_in_mid_round_is_paid_and_undo_takes_that_back():
    game = Game(1, 3, players=2, target=10**6)
    for column in range(3):
        game.play(Move(Piece.DEALER, 0, column))
    assert (game.money, game.winners) == ((2520 + 4200, 5040 + 3360), (1,))
    game.undo()
    assert (game.money, game.winners) == ((2520, 5040), ())


def test_equals_share_the_win():
    game = Game(1, 2, players=2)
    game.play(Move(Piece.POLICE, 0, 0))
    game.play(Move(Piece.POLICE, 0, 1))
    assert game.winners == (0, 1)


def test_money_outgrows_32_bits_on_the_largest_board():
    game = Game(1000, 1000, players=1)
    assert game.target == 2016 * 10**12
    money = 0
    for count in range(20_000):
        game.play(Move(Piece.POLICE if count % 2 else Piece.DEALER, *divmod(count, 1000)))
        money += game.incomes[0]
    assert game.incomes == (21 * 1000 * 2520 - 10_000 * 500 * 1050,)
    assert game.money == (money,)


def test_greedy_weighs_a_thousand_players_without_overflow():
    game = Game(3, 1000, players=1000)
    for column in range(999):
        game.play(Move(Piece.DEALER, 0, column))
    game.play(Move(Piece.POLICE, 0, 999))
    assert cartel.greedy(game, Random()) == Move(Piece.DEALER, 1, 998)


def test_random_free_is_uniform():
    game, chance = Game(2, 3), Random(1)
    game.play(Move(Piece.DEALER, 0, 1))
    counts = Counter(cartel.random_free(game, chance) for _ in range(10_000))
    assert set(counts) == {Move(piece, *cell) for piece in Piece for cell in game.free_cells()}
    assert all(900 < count < 1100 for count in counts.values())


@pytest.mark.parametrize("strategy", [cartel.first_free, cartel.greedy])
def test_first_free_and_greedy_use_no_chance(strategy):
    chance = Random(1)
    strategy(Game(), chance)
    assert chance.getstate() == Random(1).getstate()


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_finished_game_has_no_move(strategy):
    game = Game(1, 1, players=1)
    game.play(strategy(game, Random(1)))
    with pytest.raises(IllegalMoveError, match="the game is over"):
        strategy(game, Random(1))


def test_a_new_game_has_nothing_to_undo():
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        Game().undo()


def test_moves_and_cells_are_values():
    game = Game()
    game.play(Move(Piece.DEALER, row=3, column=4))
    for value in (game.moves[0], game.cell(3, 4)):
        assert {value, pickle.loads(pickle.dumps(value)), eval(repr(value), vars(cartel))} == {value}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rows": 0}, "rows must be from 1 to 1,000"),
        ({"columns": 1001}, "columns must be from 1 to 1,000"),
        ({"rows": 2**64 + 8}, "rows must be from 1 to 1,000"),
        ({"players": 0}, "players must be from 1 to 1,000"),
        ({"rows": 100, "columns": 100, "players": 1001}, "players must be from 1 to 1,000"),
        ({"rows": 2, "columns": 2, "players": 5}, "too small for 5 players"),
        ({"target": 0}, "target must be from 1"),
        ({"target": 2**63}, "target must be from 1"),
    ],
)
def test_limits(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Game(**arguments)


@pytest.mark.parametrize("place", [(-1, 0), (0, 8), (2**32, 0)])
def test_a_cell_off_the_board(place):
    with pytest.raises(IndexError, match="off the board"):
        Game().cell(*place)


@pytest.mark.parametrize("move", [None, (Piece.DEALER, 0, 0), Move("police", 0, 0), Move(Piece.DEALER, 0.5, 0)])
def test_a_move_of_the_wrong_type(move):
    with pytest.raises(TypeError):
        Game().play(move)


def test_a_generator_that_breaks_its_range_is_refused():
    class Broken(Random):
        def randrange(self, stop):
            return stop

    with pytest.raises(ValueError, match="out of range"):
        cartel.random_free(Game(), Broken())


def assert_sound(game):
    assert len(game.moves) + len(game.free_cells()) == game.rows * game.columns
    for _ in game.moves:
        game.undo()
    assert game.money == game.incomes == (0,) * game.players


@given(st.tuples(anything, anything, anything, anything), anything, anything)
def test_any_arguments_are_refused_or_leave_a_sound_game(settings, row, column):
    game = Game(3, 3)
    with suppress(TypeError, InputError):
        game = Game(*settings)
    with suppress(TypeError, IllegalMoveError):
        game.play(Move(Piece.DEALER, row, column))
    assert_sound(game)


small = st.integers(-1, 4)


@given(anything | st.tuples(st.tuples(small, small, small, st.integers()), st.lists(st.tuples(anything, small, small))))
def test_any_pickled_state_is_refused_or_gives_a_sound_game(state):
    game = Game()
    with suppress(TypeError, ValueError):
        game.__setstate__(state)
    assert_sound(game)


def test_the_tournament_example(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "tournament.py"), run_name="__main__")
    points = {name: float(score) for name, score in map(str.split, capsys.readouterr().out.splitlines())}
    assert sum(points.values()) == 20
    assert points["look_ahead"] > points["greedy"] > points["loner"] > max(points["first_free"], points["random_free"])


def test_a_deep_copy_keeps_what_was_added_to_a_game():
    game = cartel.Game()
    game.notes = ["mine"]
    other = copy.deepcopy(game)
    assert other.notes == ["mine"]
    assert other.notes is not game.notes
