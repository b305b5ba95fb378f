"""The computer as a player."""

import random

import pytest
from hypothesis import assume, given

from pycards import IllegalMoveError, durak
from tests.durak.support import HARD, MAY_TAKE, positions, to_reference
from tests.reference import durak as reference


@pytest.mark.parametrize(
    ("rules", "stock", "games"), [(durak.DURNIUS, None, 700), (MAY_TAKE, 0, 100), (durak.PODKIDNOY, 0, 200)], ids=str
)
def test_from_a_won_position_the_computer_never_loses(rules, stock, games):
    chance = random.Random(1)
    played = 0
    for position in durak.random_deals(2 * games, seed=6, rules=rules, stock=stock):
        winner = durak.solve(position).outcome.winner
        if winner is None or played == games:
            continue
        while position.outcome is None:
            is_computer = position.to_move == winner
            move = durak.choose_move(position).move if is_computer else chance.choice(position.legal_moves())
            position = position.play(move)
        assert position.outcome.winner == winner
        played += 1
    assert played == games


def winning_replies(state, loser):
    if reference.outcome(state):
        return float("inf")
    successors = [reference.play(state, move) for move in reference.moves(state)]
    if reference.to_move(state) == loser:
        return min(winning_replies(successor, loser) for successor in successors)
    return sum(reference.value(successor) == "21"[loser] for successor in successors)


@given(positions())
def test_from_a_lost_position_it_leaves_the_fewest_winning_replies(position):
    loser = position.to_move
    assume(position.outcome is None and durak.solve(position).outcome.winner == 1 - loser)
    left = {move: winning_replies(to_reference(position.play(move)), loser) for move in position.legal_moves()}
    assert left[durak.choose_move(position).move] == min(left.values())


@pytest.mark.parametrize("moves", ["", "6C", "6C 7C", "JD take", "JD KD"])
@pytest.mark.parametrize("time_limit", [0, 60])
def test_beyond_the_solver_it_estimates_and_says_so(moves, time_limit):
    position = HARD
    for move in moves.split():
        position = position.play(move)
    choice = durak.choose_move(position, time_limit)
    assert choice.outcome is durak.Outcome.UNKNOWN
    assert choice.move in position.legal_moves()


def test_a_finished_game_has_no_move_to_choose():
    with pytest.raises(IllegalMoveError, match="the game is over"):
        durak.choose_move(durak.parse("S | | 6H |"))
