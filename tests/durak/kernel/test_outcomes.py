"""The solver's answers, against the reference and the answer sets."""

import itertools
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pycards import durak
from pycards.durak.kernel import Games, Solver
from pycards.durak.position import game_of
from pycards.durak.solver import solution_from
from tests.durak.support import (
    ALL_RULES,
    ANSWER_SETS,
    NO_LIMIT,
    answer_set,
    every_position,
    games,
    positions,
    solved_by,
    true_outcome,
)


@pytest.mark.parametrize("name", ANSWER_SETS)
def test_answer_sets(name):
    solver = durak.Solver()
    for position, answer in answer_set(name):
        assert solver.solve(position).outcome == answer, position


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_every_position_of_a_small_deck(rules):
    deck = ["6H", "7H", "6C", "7C", "RJ" if rules.jokers else "7D", "BJ" if rules.jokers else "6D"]
    for position in every_position(deck, "C", rules, longest_stock=2):
        assert durak.solve(position).outcome == true_outcome(position), position


@given(games())
@settings(max_examples=300)
def test_solve_and_analyse_match_the_reference_at_every_step(game):
    for position in game:
        solution, analysis = durak.solve(position), durak.analyse(position)
        assert solution.outcome == true_outcome(position)
        assert analysis == {move: true_outcome(position.play(move)) for move in position.legal_moves()}
        assert analysis.get(solution.best_move) == (None if position.outcome else solution.outcome)


@given(games(largest_hand=6, longest_stock=3))
def test_solve_is_the_movers_best_value_and_the_best_line_reaches_it(game):
    for position in game[:-1]:
        outcome = durak.solve(position).outcome
        preference = ["1", "draw", "2"] if position.to_move == 0 else ["2", "draw", "1"]
        assert outcome == min(durak.analyse(position).values(), key=preference.index)
        for move in durak.best_line(position):
            position = position.play(move)
        assert position.outcome == outcome


@given(positions(largest_hand=5, longest_stock=3), st.permutations("HDCS"))
def test_swapping_suits_changes_no_value(position, suits):
    keeps_colours = set(suits[:2]) in ({"H", "D"}, {"C", "S"})
    if position.rules.jokers and not keeps_colours:
        suits = list("SCDH")
    swap = dict(zip("HDCS", suits, strict=True))
    jokers = {"RJ": "RJ", "BJ": "BJ"} if suits[0] in "HD" else {"RJ": "BJ", "BJ": "RJ"}

    def swapped(cards):
        return [jokers.get(card.name) or card.name[0] + swap[card.suit] for card in cards]

    other = durak.Position(
        swap[position.trump],
        map(swapped, position.hands),
        swapped(position.stock),
        position.rules,
        attacker=position.attacker,
    )
    assert durak.solve(other).outcome == durak.solve(position).outcome


@pytest.mark.parametrize("name", ["durnius-small", "durnius-small.all-three", "podkidnoy-small"])
def test_a_tiny_table_gives_the_same_answers(name):
    # Without room for transpositions the work is exponential, so only positions that are easy with it will do.
    easy = [(position, answer) for position, answer in answer_set(name) if durak.solve(position).nodes < 1000]
    assert len(easy) > 500
    for position, answer in easy:
        assert durak.solve(position, memory_mb=0.002).outcome == answer, position


def test_keys_that_share_a_bucket_are_told_apart():
    solver = Solver(1)  # a table has at least one bucket
    solved = 0
    for position, answer in answer_set("podkidnoy-small"):
        outcome = solved_by(solver, position, node_limit=10_000).outcome
        assert outcome in (answer, "unknown"), position
        solved += outcome == answer
    assert solved > 900


def test_a_table_reused_under_other_rules_gives_the_same_answers():
    solver = durak.Solver()
    sets = [answer_set(name)[:200] for name in ANSWER_SETS if "small" in name]
    for row in zip(*sets, strict=True):
        for position, answer in row:
            assert solver.solve(position).outcome == answer, position


@pytest.mark.parametrize(("rules", "stock"), [(durak.DURNIUS, 14), (durak.PODKIDNOY, 4)], ids=str)
def test_old_entries_do_not_return_when_the_generation_wraps_around(rules, stock):
    """Deals that differ only in the order of the stock have equal keys, so only the generation tells them apart."""

    def unlike_twins():
        for deal in durak.random_deals(1000, seed=5, rules=rules, stock=stock):
            twin = durak.Position(deal.trump, deal.hands, (*deal.stock[-2::-1], deal.stock[-1]), rules)
            if durak.solve(deal).outcome != durak.solve(twin).outcome:
                yield deal, twin

    deals, twins = zip(*itertools.islice(unlike_twins(), 3), strict=True)
    generations = 2**16 - 1
    idle = [durak.parse("S | | |", rules)] * (generations - len(deals))
    block = Games([game_of(position) for position in (*deals, *idle, *twins)])
    answers = list(Solver(2**24).solve_block(block, math.inf, False, math.inf, None, NO_LIMIT))
    for twin, answer in zip(twins, answers[-len(twins) :], strict=True):
        assert solution_from(twin, answer).outcome == durak.solve(twin).outcome


def test_entries_under_other_rules_do_not_return_when_the_generation_wraps_around():
    """The searches are short, so that the table does not grow, and each entry is where the next search looks."""
    idle = [durak.parse("S | | |", durak.PODKIDNOY)] * (2**16 - 2)
    for text in ["S | 7H AH QD AS | TD AD 7C TS |", "H | AH JD 6S JS | KH 6D KD AS |"]:
        first, last = durak.parse(text, "podkidnoy"), durak.parse(text, "podkidnoy may-take=no")
        assert true_outcome(first) != true_outcome(last)
        block = Games([game_of(position) for position in (first, *idle, last)])
        *_, answer = Solver(2**20).solve_block(block, math.inf, False, math.inf, None, NO_LIMIT)
        assert solution_from(last, answer).outcome == true_outcome(last)
