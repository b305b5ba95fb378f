"""Threads that share one game. `make portability` runs these without the GIL too."""

import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

from pycards import IllegalMoveError, cartel


def facts(game):
    return game.incomes, game.money, game.to_move, game.free_cells()


def test_moves_from_many_threads_leave_a_game_that_its_history_explains():
    game = cartel.Game(rows=4, columns=4, players=3)

    def meddle(seed):
        chance = Random(seed)
        for _ in range(3000):
            with contextlib.suppress(IllegalMoveError):  # another thread was quicker
                if chance.random() < 0.4:
                    game.undo()
                else:
                    game.play(chance.choice([cartel.first_free, cartel.random_free, cartel.greedy])(game, chance))
            game.copy()  # plays the history again, and raises if that is not a legal one

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(meddle, range(4)))
    assert facts(game) == facts(game.copy())
    for _ in game.moves:
        game.undo()
    assert facts(game) == facts(cartel.Game(rows=4, columns=4, players=3))


def test_greedy_sees_the_board_before_a_move_or_after_it_and_never_a_mixture():
    game = cartel.Game(rows=100, columns=100, players=2)
    # The two players now want different moves, and both lie in the last rows, which greedy reads last.
    for index in range(96):
        game.play(cartel.Move(cartel.Piece.DEALER, 99, index))
        game.play(cartel.Move(cartel.Piece.POLICE, index, 99))
    move = cartel.greedy(game, Random())
    game.play(move)
    possible = {move, cartel.greedy(game, Random())}
    done = threading.Event()

    def take_back_and_repeat():
        while not done.is_set():
            game.undo()
            game.play(move)

    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(take_back_and_repeat)
        try:
            seen = {cartel.greedy(game, Random()) for _ in range(300)}
        finally:
            done.set()
    other.result()
    assert seen <= possible


def test_no_thread_sees_the_moves_that_a_search_tries():
    game = cartel.Game()
    before = facts(game)
    with ThreadPoolExecutor(2) as pool:
        searches = [pool.submit(cartel.look_ahead, game, Random(1)) for _ in range(4)]
        while not all(search.done() for search in searches):
            assert facts(game) == before
    assert {search.result() for search in searches} == {cartel.look_ahead(game, Random(1))}


def test_a_random_move_is_free_even_if_the_board_fills_while_it_is_drawn():
    game = cartel.Game(rows=1, columns=2, players=1, target=10**9)

    class Overtaken(Random):
        def randrange(self, stop):
            if not game.moves:
                game.play(cartel.Move(cartel.Piece.DEALER, 0, 0))
            return stop - 1

    assert cartel.random_free(game, Overtaken())[1:] == (0, 1)
