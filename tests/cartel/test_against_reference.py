"""Random runs of play, undo, copy and pickle, each step compared with the plain-Python reference."""

import copy
import pickle
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from pycards import IllegalMoveError, cartel
from tests.reference import cartel as reference


def as_move(is_police, cell):
    return cartel.Move(cartel.Piece.POLICE if is_police else cartel.Piece.DEALER, *cell)


class Games(RuleBasedStateMachine):
    @initialize(
        rows=st.integers(1, 5),
        columns=st.integers(1, 6),
        players=st.integers(1, 4),
        goal=st.none() | st.integers(1, 10**5),
    )
    def start(self, rows, columns, players, goal):
        arguments = rows, columns, min(players, rows * columns), goal
        self.game, self.model = cartel.Game(*arguments), reference.Game(*arguments)

    def play_both(self, move):
        self.game.play(move)
        self.model.play(move.piece is cartel.Piece.POLICE, (move.row, move.column))

    @rule(is_police=st.booleans(), row=st.integers(-1, 5), column=st.integers(-1, 6))
    def try_any_cell(self, is_police, row, column):
        if (row, column) in self.model.free_cells() and not self.model.winners:
            self.play_both(as_move(is_police, (row, column)))
        else:
            with pytest.raises(IllegalMoveError):
                self.game.play(as_move(is_police, (row, column)))

    @rule(
        strategy=st.sampled_from([cartel.first_free, cartel.random_free]), count=st.integers(1, 8), seed=st.integers()
    )
    def play_some(self, strategy, count, seed):
        chance = Random(seed)
        for _ in range(count):
            if not self.model.winners:
                self.play_both(strategy(self.game, chance))

    @precondition(lambda self: self.model.pieces)
    @rule()
    def undo(self):
        self.game.undo()
        self.model.undo()

    @rule(clone=st.sampled_from([cartel.Game.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]))
    def go_on_with_a_copy(self, clone):
        original, self.game = self.game, clone(self.game)
        if not original.winners:
            assert cartel.random_free(self.game, Random(1)) == cartel.random_free(original, Random(1))
            original.play(cartel.first_free(original, Random()))  # the copy must not notice

    @invariant()
    def games_agree(self):
        game, model = self.game, self.model
        assert (game.target, game.to_move, game.winners) == (model.target, model.to_move, model.winners)
        assert (game.incomes, game.money) == (model.incomes(), model.money)
        assert game.free_cells() == model.free_cells()
        assert game.moves == tuple(as_move(piece == reference.POLICE, cell) for cell, piece in model.pieces.items())
        if not model.winners:
            assert cartel.first_free(game, Random()) == as_move(False, model.free_cells()[0])

    @invariant()
    def cells_agree(self):
        pieces = {None: None, reference.POLICE: cartel.Piece.POLICE}
        for cell in self.model.cells:
            piece, sellers = self.model.pieces.get(cell), self.model.sellers(*cell)
            assert self.game.cell(*cell) == cartel.Cell(
                piece=pieces.get(piece, cartel.Piece.DEALER),
                owner=None if piece in pieces else piece,
                sellers=len(sellers),
                police=self.model.police(*cell),
                barons=frozenset(sellers),
            )


TestGames = Games.TestCase
TestGames.settings = settings(max_examples=100, stateful_step_count=25)


@pytest.mark.parametrize("players", [1, 2, 3, 5])
@pytest.mark.parametrize(("rows", "columns"), [(1, 5), (9, 1), (2, 4), (5, 6), (7, 5)])
def test_greedy_is_the_best_of_all_moves_tried(rows, columns, players):
    chance = Random(f"{rows} {columns} {players}")
    game, model = cartel.Game(rows, columns, players, 10**9), reference.Game(rows, columns, players, 10**9)
    while not game.winners:
        assert cartel.greedy(game, chance) == as_move(*model.greedy())
        move = chance.choice([cartel.greedy, cartel.first_free, cartel.random_free])(game, chance)
        game.play(move)
        model.play(move.piece is cartel.Piece.POLICE, (move.row, move.column))
