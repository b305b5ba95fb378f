"""Perevodnoy: its moves by name, and exact answers although positions repeat."""

import dataclasses
import pickle

import pytest

from pycards import IllegalMoveError, InputError, durak
from pycards.durak.kernel import Solver
from tests.durak.support import (
    PEREVODNOY_BY_ALPHA_BETA,
    TRANSFER_RULES,
    after,
    answer_set,
    check,
    check_win,
    choices,
    every_position,
    solved_by,
    true_outcome,
    without_shortcuts,
)

PEREVODNOY = durak.PEREVODNOY
CYCLES = answer_set("perevodnoy-cycles")
ENDLESS = durak.parse("D | KC 6H 8D | 8S 6D KS KH |", PEREVODNOY)


def test_the_attacker_may_add_to_his_lead_before_the_defender_replies():
    position = after("S | 7H 7D 8H | 9H 9D |", "7H", PEREVODNOY)
    assert (str(position), position.to_move) == ("S | 8H 7D | 9H 9D | | table 7H adding", 0)
    assert position.legal_moves() == ("7D", "done")
    assert position.play("done").legal_moves() == position.play("7D").legal_moves() == ("9H", "take")


def test_a_lead_is_within_the_bouts_limit():
    assert choices("S | 7H 7D | 9H |", "7H", PEREVODNOY) == "9H take"


def test_a_trump_of_the_rank_either_beats_or_transfers():
    assert choices("S | 7H 8H 9H | 7S 7D |", "7H", PEREVODNOY) == "7S take transfer 7D transfer 7S"
    transfer = durak.Move("Transfer 7♠")
    assert (transfer.card, transfer.is_transfer, transfer.text("lt")) == ("7S", True, "transfer 7V")
    assert transfer != durak.Move("7S")


def test_a_transfer_swaps_the_roles_and_can_be_returned():
    position = after("S | 7H 7C 8H | 7D 6C 6D 6S |", "7H, done, transfer 7D", PEREVODNOY)
    assert str(position) == "S | 8H 7C | 6D 6C 6S | | attacker 2 | table 7H 7D"
    assert str(position.play("transfer 7C")) == "S | 8H | 6D 6C 6S | | table 7H 7D 7C"


def test_after_a_transfer_the_limit_is_the_new_defenders_and_the_last_attacker_draws_first():
    position = after("S | 7H 8H 9H | 7D 7C 6D | AH AD AC KH KD KC AS", "7H, transfer 7D", PEREVODNOY)
    assert position.legal_moves() == ("8H", "9H", "take")  # 7C does not fit
    assert str(position.play("take")) == "S | 7H 8H 9H 7D KD KC | KH AH 6D AD 7C AC | AS | attacker 2"


def test_a_bout_is_played_out_after_a_transfer_with_the_last_card():
    assert after("S | 7H 8H 8D | 7D |", "7H, transfer 7D, 8H, 8D", PEREVODNOY).outcome == "draw"
    assert after("S | 7H 8H 8C | 7D |", "7H, transfer 7D, 8H, take", PEREVODNOY).outcome == "2"


@pytest.mark.parametrize(
    ("moves", "move", "cause"),
    [
        ("", "transfer 7H", "only the defender can transfer"),
        ("7H, done", "done", "the defender must beat, transfer or take"),
        ("7H, done", "transfer 7C", "the defender does not hold 7C"),
        ("7H, done", "transfer 8D", "8D cannot transfer 7H: their ranks differ"),
        ("7H, 7C", "transfer 7D", "7D cannot transfer: the other player would have 3 cards to beat, and holds only 2"),
        ("7H, done, 8H, 7C", "transfer 7D", "a defender who has beaten a card cannot transfer"),
        ("7H", "6H", "6H cannot be added: its rank is not on the table"),
        ("7H, done", "transfer RJ", "a joker has no rank, so it cannot transfer"),
    ],
)
def test_an_illegal_move_is_explained(moves, move, cause):
    with pytest.raises(IllegalMoveError) as refusal:
        after("S | 7H 7C 6H 6C | 7D 8H 8D |", moves, PEREVODNOY).play(move)
    assert str(refusal.value) == cause


def test_other_rules_have_no_transfers():
    with pytest.raises(IllegalMoveError, match="these rules have no transfers"):
        after("S | 7H 6H 6C | 7D |", "7H, transfer 7D", durak.PODKIDNOY)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("S | 7D | 9H 9D | | table 7H adding", "podkidnoy"),
        ("S | 8D | 9H 9D | | table 7H adding", "perevodnoy"),
        ("S | 7D | 9C 9D | | table 7H/9H adding", "perevodnoy"),
        ("S | 7D | 9H 9D | | table adding", "perevodnoy"),
    ],
)
def test_only_an_attacker_who_can_add_to_his_lead_is_adding(text, rules):
    with pytest.raises(
        InputError, match="'adding' " + ("is for rules" if rules == "podkidnoy" else "needs an attacker")
    ):
        durak.parse(text, rules)


@pytest.mark.parametrize("rules", TRANSFER_RULES[:2], ids=str)
@pytest.mark.parametrize("deck", ["6H 6D 6S 6C 7H 7D 7C", "6H 6D KS KH KC 8D 8S"])
def test_every_endgame_of_a_small_deck(deck, rules):
    for endgame in every_position(deck.split(), "D", rules):
        check(endgame)
        assert durak.analyse(endgame) == {move: true_outcome(endgame.play(move)) for move in endgame.legal_moves()}


@pytest.mark.parametrize("text", ["S | 6H 6D 7S 8S | 8D 6S |", "C | 9H 7D 8D 6S | 6H 6D 7S 9S |"])
def test_an_unbeatable_card_forces_nothing_if_it_can_be_transferred(text):
    check(durak.parse(text, PEREVODNOY))


def test_endless_games_are_draws_even_where_going_out_together_is_not():
    endless = durak.parse(str(ENDLESS), dataclasses.replace(PEREVODNOY, both_out="attacker"))
    assert durak.solve(endless).outcome == true_outcome(endless) == "draw"


@pytest.mark.parametrize(("position", "answer"), CYCLES, ids=str)
def test_cycles_with_a_tiny_table_and_after_stopped_searches(position, answer):
    position = durak.parse(str(position), PEREVODNOY_BY_ALPHA_BETA)
    assert durak.solve(position, memory_mb=0.002).outcome == answer
    truth = {move: durak.solve(position.play(move)).outcome for move in position.legal_moves()}
    for node_limit in (30, 100, 300, 1000):
        solver = durak.Solver()
        assert solver.solve(position, node_limit=node_limit).outcome in (answer, "unknown")
        assert solver.analyse(position) == truth  # in the table that the stopped search left


@pytest.mark.parametrize("text", ["S | 6H 7D 7S 8D | 7C 8H 8C 6C 6S |", "S | 8D 7S 6H | 7C 6D 8C 8H 6S 7D |"])
def test_a_draw_that_leans_on_a_refuted_assumption_hides_no_win(text):
    """Which positions show this depends on the move order."""
    assert durak.solve(durak.parse(text, PEREVODNOY_BY_ALPHA_BETA)).outcome == "1"
    check_win(durak.parse(text, PEREVODNOY), "1")


@pytest.mark.parametrize("bouts", [1, 2, 5])
def test_positions_too_deep_for_the_stack_are_searched_later(bouts):
    solver = Solver(2**24)
    solver.limit_depth(bouts)
    for position, answer in CYCLES + answer_set("perevodnoy-small")[:200]:
        if len(position.stock) + sum(map(len, position.hands)) <= 9:
            solution = solved_by(solver, position)
            assert solution.outcome == answer == durak.solve(position.play(solution.best_move)).outcome, position


def test_the_same_hands_in_the_other_seats_are_no_repetition():
    position = durak.parse("D | JH 6D JD 6C AC | 6H 7D 8D 6S JS |", "perevodnoy refill=when-empty both-out=attacker")
    truth = {move: without_shortcuts(position.play(move)).outcome for move in position.legal_moves()}
    solver = Solver(2**24)
    solver.limit_depth(2)  # so that many positions are on the repetition stack at once
    solution = solved_by(solver, position, all_moves=True)
    assert dict(solution.moves) == truth


def test_a_search_with_more_open_positions_than_fit_is_unknown():
    solver = Solver(2**20)
    solver.limit_depth(1)
    deal = durak.parse(str(next(durak.random_deals(1, seed=1, rules=PEREVODNOY))), PEREVODNOY_BY_ALPHA_BETA)
    assert solved_by(solver, deal).outcome == "unknown"
    assert solved_by(solver, deal, all_moves=True).outcome == "unknown"
    assert solved_by(solver, ENDLESS).outcome == "draw"


def test_shortcuts_change_no_answer():
    for position, answer in answer_set("perevodnoy-small")[:300] + CYCLES:
        assert without_shortcuts(position).outcome == answer, position


def test_the_line_of_an_endless_draw_stops_at_the_repetition():
    game = durak.Game(ENDLESS)
    between_bouts = [ENDLESS]
    for move in durak.best_line(ENDLESS):
        game.play(move)
        assert true_outcome(game.position) == "draw"
        between_bouts += [game.position] * (not game.position.attacks)
    assert game.outcome is None
    assert len(set(between_bouts)) == len(between_bouts) - 1
    assert game.position in between_bouts[:-1]


def test_the_third_occurrence_of_a_position_ends_a_played_game():
    line = durak.best_line(ENDLESS)
    game = durak.Game(ENDLESS)
    positions = [ENDLESS]
    for move in line:
        game.play(move)
        positions.append(game.position)
    for move in line[positions.index(game.position) :]:
        assert game.outcome is None
        game.play(move)
    assert (game.outcome, game.position.outcome) == ("draw", None)
    with pytest.raises(IllegalMoveError, match="the game is over"):
        game.play(game.position.legal_moves()[0])
    game.undo()
    assert game.outcome is None


def test_a_game_is_copied_and_pickled_with_its_history():
    game = durak.Game(ENDLESS)
    game.play("KC")
    copies = [game.copy(), pickle.loads(pickle.dumps(game))]
    assert copies == [game, game]
    assert (game.undo(), game.moves, game.position) == ("KC", (), game.start)
    assert [copy.moves for copy in copies] == [("KC",)] * 2
    assert game not in copies
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        game.undo()
