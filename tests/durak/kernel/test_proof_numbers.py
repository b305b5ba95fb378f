"""The proof-number search, made to take on positions that the reference can solve, which as a rule it leaves alone."""

import dataclasses
import itertools
import math
import random

import pytest
from hypothesis import given

from pycards import durak
from pycards.durak.kernel import Solver
from pycards.durak.position import game_of
from pycards.durak.solver import solution_from
from tests.durak.support import PLAIN_CARDS, answer_set, every_position, games, solved_by, true_outcome

RULES = [
    dataclasses.replace(rules, refill=refill, both_out=both_out)
    for rules in (durak.PODKIDNOY, durak.PEREVODNOY)
    for refill, both_out in [("every-bout", "draw"), ("when-empty", "attacker")]
]


def with_leaves_under(nodes, table_bytes=2**22):
    solver = Solver(table_bytes)
    solver.limit_leaves(nodes)
    return solver


NO_LEAVES, TINY_LEAVES, ALPHA_BETA = with_leaves_under(0), with_leaves_under(3), with_leaves_under(2**31, 2**24)


def check_with(solver, position, truth=true_outcome):
    solution = solved_by(solver, position)
    assert solution.outcome == truth(position), position
    if solution.best_move:
        assert truth(position.play(solution.best_move)) == solution.outcome, position


def by_alpha_beta(position):
    return solved_by(ALPHA_BETA, position).outcome


def lopsided_endgames(count, many, rules=durak.PODKIDNOY):
    chance = random.Random(many)
    for _ in range(count):
        cards = chance.sample(PLAIN_CARDS, many + chance.randint(1, 6))
        yield durak.Position("S", [cards[:many], cards[many:]], (), rules, attacker=chance.randrange(2))


@pytest.mark.parametrize(
    ("deck", "longest_stock"), [("6H 6D 6S 6C 7H 7D 7C", 0), ("6H 7H 7S 6C 7C 8C", 2)], ids=["endgames", "stocks"]
)
@pytest.mark.parametrize("rules", [durak.PODKIDNOY, durak.PEREVODNOY], ids=str)
def test_proofs_for_every_position_of_a_small_deck(deck, longest_stock, rules):
    for position in every_position(deck.split(), "C", rules, longest_stock):
        check_with(NO_LEAVES, position)


@given(games(rule_sets=RULES))
def test_proofs_at_each_point_of_a_game(game):
    for position in game:
        check_with(NO_LEAVES, position)
        check_with(TINY_LEAVES, position)


def test_proofs_pile_on_every_set_of_cards():
    table = {"attacks": ["6D", "8D"], "defences": ["8C"], "taking": True}
    for endgame in every_position(["6H", "6S", "6C", "8H", "8S", "7H", "7C"], "C", durak.PODKIDNOY):
        check_with(NO_LEAVES, durak.Position("C", endgame.hands, (), durak.PODKIDNOY, **table))


@pytest.mark.parametrize("table", [["6D", "6H"], ["6D", "6H", "6S"]], ids=" ".join)
def test_proofs_answer_every_card_that_was_laid_together(table):
    for endgame in every_position(["6C", "7H", "7D", "7S", "8H", "8D", "8C"], "C", durak.PODKIDNOY):
        if len(endgame.hands[1]) >= len(table):
            check_with(NO_LEAVES, durak.Position("C", endgame.hands, (), durak.PODKIDNOY, attacks=table))


def test_a_large_position_with_two_unbeaten_cards():
    text = "H | JH AH 9D QC | KH 7C 9C JC KC KS | 6H 8C 6D 9S 8H 9H | table 6C 6S"
    position = durak.parse(text, durak.PODKIDNOY)
    assert durak.solve(position).outcome == by_alpha_beta(position) == "1"


@pytest.mark.parametrize("rules", ["podkidnoy", "podkidnoy both-out=attacker", "podkidnoy deck=24 first-bout=5"])
def test_proofs_agree_with_alpha_beta_on_deals(rules):
    for deal in durak.random_deals(40, seed=6, rules=rules, stock=3):
        check_with(TINY_LEAVES, deal, by_alpha_beta)
        assert durak.solve(deal).outcome == by_alpha_beta(deal), deal


@pytest.mark.parametrize("rules", RULES[1:], ids=str)
def test_proofs_agree_with_alpha_beta_on_crowded_ranks(rules):
    """Where most leads can be transferred, some of them several times, and a few games are endless."""
    chance, deck = random.Random(2), [rank + suit for rank in "678" for suit in "HDCS"]
    for _ in range(300):
        cards, few = chance.sample(deck, chance.randint(9, 11)), chance.randint(4, 5)
        stock = cards[-1:] * chance.randrange(2)
        position = durak.Position(cards[-1][1], [cards[:few], cards[few:-1]], stock, rules)
        check_with(NO_LEAVES, position, by_alpha_beta)


@pytest.mark.parametrize("bouts", [4, 128])
def test_a_line_that_comes_round_again_or_grows_too_long_is_left_to_alpha_beta(bouts):
    for leaves in (0, 20):
        solver = with_leaves_under(leaves)
        solver.limit_depth(bouts)
        for position, answer in answer_set("perevodnoy-cycles"):
            solution = solved_by(solver, position, all_moves=True)  # each relies on what the last has stored
            assert solution.outcome == answer, position
            assert solution.moves == solved_by(ALPHA_BETA, position, all_moves=True).moves, position


@pytest.mark.parametrize("text", ["H | 8H 6D 7C 8C 8S | 6H 7D 8D 6C 6S |", "S | 6H 7D 6C 8C 6S | 7H 8H 6D 8D 8S |"])
def test_alpha_beta_assumes_nothing_of_the_line_above_it(text):
    solver = with_leaves_under(0)
    solver.limit_depth(4)
    check_with(solver, durak.parse(text, durak.PEREVODNOY), by_alpha_beta)


def test_proofs_of_cycles_after_stopped_searches():
    for position, _ in answer_set("perevodnoy-cycles"):
        solver, truth = with_leaves_under(3, table_bytes=2**18), ALPHA_BETA.analyse(game_of(position), math.inf)
        for nodes in (30, 300, 3000):
            solver.solve(game_of(position), math.inf, nodes)
        assert solver.analyse(game_of(position), math.inf) == truth, position


def test_an_endless_draw_costs_little_more_than_by_alpha_beta():
    position = durak.parse("H | KH TD KC AC | AD TC KS AS | TS KD TH", durak.PEREVODNOY)
    assert durak.solve(position, node_limit=500_000).outcome == "draw"


def test_a_forecast_that_keeps_promising_a_quick_win_is_given_up():
    """After the 9C it pays to take, though each card that beats it seems to win at once."""
    text = "S | QD 9C JH | AD 9D AC KC TS QS JD TC KD TD QH JC 9H QC TH KS AS AH KH | 9S"
    position = durak.parse(text, "podkidnoy deck=24 both-out=attacker refill=when-empty")
    assert durak.solve(position, node_limit=200_000).outcome == "2"


def test_proofs_agree_with_alpha_beta_on_wide_bouts():
    """With so many moves, the search looks at only some of them before it goes to work."""
    for endgame in lopsided_endgames(150, many=10):
        check_with(TINY_LEAVES, endgame, by_alpha_beta)


def test_proofs_look_at_the_fifth_throw_in_though_four_fail():
    """The defender's last card may beat all but one of them."""
    cards = ["6D", "6C", "6S", "7S", "8S", "9H", "9D", "9C", "9S"]
    for trump, few in itertools.product("SC", itertools.combinations(cards, 2)):
        many = [card for card in cards if card not in few]
        check_with(NO_LEAVES, durak.Position(trump, [many, few], (), durak.PODKIDNOY, attacks=["6H"]))


def test_proofs_take_back_the_searches_that_run_too_long():
    chance, deck = random.Random(1), [rank + suit for rank in "6789" for suit in "HDCS"]
    solvers = [with_leaves_under(nodes) for nodes in (10, 20, 30)]
    for _ in range(500):
        cards = chance.sample(deck, 12)
        endgame = durak.Position("S", [cards[:8], cards[8:]], (), durak.PODKIDNOY, attacker=chance.randrange(2))
        for solver in solvers:
            check_with(solver, endgame, by_alpha_beta)


def test_proofs_are_right_when_the_table_forgets_nearly_everything():
    solver = with_leaves_under(20, table_bytes=2**10)
    for deal in durak.random_deals(30, seed=7, rules=durak.PODKIDNOY, stock=2):
        check_with(solver, deal, by_alpha_beta)


def test_a_stopped_proof_leaves_nothing_false():
    stopped = 0
    for deal in durak.random_deals(30, seed=8, rules=durak.PODKIDNOY, stock=2):
        truth, game = ALPHA_BETA.analyse(game_of(deal), math.inf), game_of(deal)
        for nodes in (30, 100, 300):
            solved_by(TINY_LEAVES, deal, node_limit=0)  # which empties the table
            answer = TINY_LEAVES.solve(game, math.inf, nodes)
            stopped += solution_from(deal, answer).outcome == "unknown"
            assert TINY_LEAVES.analyse(game, math.inf) == truth, deal
    assert stopped


def test_a_proof_owes_nothing_to_the_deal_before():
    """Deals that differ only in the order of the stock have equal keys."""
    for deal in durak.random_deals(40, seed=5, rules=durak.PODKIDNOY, stock=3):
        twin = durak.Position(deal.trump, deal.hands, (*deal.stock[-2::-1], deal.stock[-1]), deal.rules)
        solved_by(TINY_LEAVES, deal)
        solution, afresh = solved_by(TINY_LEAVES, twin), solved_by(with_leaves_under(3), twin)
        assert (solution.outcome, solution.nodes) == (afresh.outcome, afresh.nodes), twin


def test_a_large_hand_against_one_card():
    text = "S | 7H 8H 9H TH KH AH 6D 7D 8D TD KD AD TC JC QC KC AC 7S 8S 9S TS JS QS KS AS | 6S |"
    position = durak.parse(text, durak.PODKIDNOY)
    solution = durak.solve(position, node_limit=2_000_000)
    assert solution.outcome == durak.solve(position.play(solution.best_move)).outcome == "1"
