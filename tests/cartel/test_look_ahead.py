"""The searching strategy. How often it wins, and how soon it answers, are in bench/."""

import signal
import threading
from random import Random

import pytest

from pycards import cartel
from pycards.cartel import Game, Move, Piece
from tests.reference import cartel as reference

LARGEST_TARGET = 2**63 - 1


def play(game, *seats, chance, free=0):
    """Go on to the end, or until so many cells are free."""
    for _ in range(len(game.free_cells()) - free):
        if not game.winners:
            game.play(seats[game.to_move % len(seats)](game, chance))
    return game


def ending(free, chance):
    """A close game of two, whose target is near enough to matter."""
    while True:
        rows, columns = chance.choice([(1, 11), (3, 3), (3, 4), (3, 5), (4, 4)])
        game = play(Game(rows, columns, 2, LARGEST_TARGET), cartel.random_free, chance=chance, free=free)
        target = max(1, max(game.money) + chance.randint(1, max(1, free * max(game.incomes))))
        close = Game(rows, columns, 2, target)
        for move in game.moves:
            if not close.winners:
                close.play(move)
        if not close.winners and abs(close.money[0] - close.money[1]) < 20_000:
            return close


def in_reference(move):
    return move.piece is Piece.POLICE, (move.row, move.column)


def equals(game):
    """All the moves that chance has to choose from."""
    offered = set()

    class Watcher(Random):
        def choice(self, moves):
            offered.update((is_police, (row, column)) for is_police, row, column in moves)
            return moves[0]

    cartel.look_ahead(game, Watcher())
    return offered


@pytest.mark.parametrize(("free", "games"), [(1, 10), (2, 20), (3, 40), (4, 15), (5, 2)])
def test_small_endings_agree_with_minimax(free, games):
    chance = Random(free)
    for _ in range(games):
        game = ending(free, chance)
        model = reference.Game(game.rows, game.columns, 2, game.target)
        for move in game.moves:
            model.play(*in_reference(move))
        leads = {move: model.final_lead(move) for move in model.legal_moves()}
        assert equals(game) == {move for move in leads if leads[move] == max(leads.values())}


@pytest.mark.parametrize("free", [6, 7, 8])
def test_longer_endings_follow_from_shorter_ones(free):
    """Minimax is too slow for these. But if it is perfect with a cell fewer, playing on tells what a move is worth."""
    chance = Random(free)

    def final_lead(game, move):
        after = game.copy()
        after.play(move)
        money = play(after, cartel.look_ahead, chance=chance).money
        return money[game.to_move] - money[1 - game.to_move]

    for _ in range(10):
        game = ending(free, chance)
        moves = [Move(piece, *cell) for cell in game.free_cells() for piece in Piece]
        leads = {in_reference(move): final_lead(game, move) for move in moves}
        assert equals(game) == {move for move in leads if leads[move] == max(leads.values())}


@pytest.mark.parametrize("players", [2, 3])
def test_it_ends_the_game_when_that_wins(players):
    """Although the lead would grow in a longer one."""
    game = Game(6, 6, players, target=22_680)
    for column in range(players - 1):
        game.play(Move(Piece.POLICE, 0, column))
    game.play(cartel.look_ahead(game, Random(1)))
    assert game.winners == (players - 1,)


@pytest.mark.parametrize(("players", "seat"), [(2, 0), (2, 1), (3, 2)])
def test_it_beats_greedy(players, seat):
    seats = [cartel.look_ahead if player == seat else cartel.greedy for player in range(players)]
    assert play(Game(7, 7, players), *seats, chance=Random(1)).winners == (seat,)


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_games_differ_and_a_seed_repeats_one(players):
    def opening(seed):
        return cartel.look_ahead(Game(players=players), Random(seed))

    openings = [opening(seed) for seed in range(4)]
    assert openings == [opening(seed) for seed in range(4)]
    assert len(set(openings)) > 1


def facts(game):
    # The random move shows the order in which the free cells are packed.
    return game.moves, game.incomes, game.money, game.winners, game.free_cells(), cartel.random_free(game, Random(1))


@pytest.mark.parametrize(
    "settings", [(1, 9, 1), (4, 4, 2, 40_000), (4, 3, 2, LARGEST_TARGET), (5, 4, 3), (5, 6, 7), (6, 6, 36)], ids=str
)
def test_the_game_is_unchanged(settings):
    game, untouched, chance = Game(*settings), Game(*settings), Random(1)
    while not game.winners:
        suggested = cartel.look_ahead(game, chance)
        assert facts(game) == facts(untouched)
        move = chance.choice([suggested, cartel.random_free(game, chance)])
        game.play(move)
        untouched.play(move)


def test_ctrl_c_leaves_the_game_unchanged():
    game = play(Game(), cartel.greedy, chance=Random(1), free=50)
    before = facts(game)
    ctrl_c = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])

    def think():
        ctrl_c.start()
        while True:
            cartel.look_ahead(game, Random(1))

    with pytest.raises(KeyboardInterrupt):
        think()
    ctrl_c.join()
    assert facts(game) == before


def test_debts_do_not_bring_the_largest_target_near():
    """The distance to it is then more than 64 bits hold."""
    games = Game(2, 30, 2, LARGEST_TARGET), Game(2, 30, 2, 10**9)
    for game in games:
        for column in range(30):
            game.play(Move(Piece.DEALER if column < 2 else Piece.POLICE, 0, column))
    assert max(games[0].money) < 0
    assert equals(games[0]) == equals(games[1])


def test_on_the_largest_board_it_is_greedy():
    game = Game(1000, 1000)
    for column in range(0, 120, 3):
        game.play(Move(Piece.POLICE, 0, column))
        game.play(Move(Piece.DEALER, 500, column))
    move = cartel.look_ahead(game, Random(1))
    assert move[:2] == cartel.greedy(game, Random())[:2] == (Piece.POLICE, 500)
