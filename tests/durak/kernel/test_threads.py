"""Several threads on one position. `make race-check` runs these under ThreadSanitizer."""

import dataclasses
import math
import random
import signal
import threading

import pytest

from pycards import durak
from pycards.durak.kernel import Cancellation, Solver
from pycards.durak.position import game_of
from pycards.durak.rules import OUTCOMES
from pycards.durak.solver import solution_from
from tests.durak.support import (
    HARD,
    HARD_WITHOUT_THROW_INS,
    MAY_TAKE,
    PEREVODNOY_BY_ALPHA_BETA,
    answer_set,
    best_outcome,
    solved_by,
    with_plain_suits_shuffled,
)

HARD_WITH_TRANSFERS = durak.parse(str(HARD), durak.PEREVODNOY)
EACH_HARD = pytest.mark.parametrize(
    "position", [HARD, HARD_WITH_TRANSFERS, HARD_WITHOUT_THROW_INS], ids=["podkidnoy", "perevodnoy", "may-take"]
)


def eager_solver(threads, table_bytes=2**22):
    """Its threads join every search at once, however short."""
    solver = Solver(table_bytes)
    solver.threads = threads
    solver.share_after(0)
    return solver


def middling_solutions(rules, stock):
    """Long enough for the threads to meet."""
    solutions = (durak.solve(deal, node_limit=400_000) for deal in durak.random_deals(1000, 14, rules, stock))
    return (each for each in solutions if each.nodes > 40_000 and each.outcome != "unknown")


def middling_deals(count, rules, stock):
    solutions = middling_solutions(rules, stock)
    return [next(solutions).position for _ in range(count)]


@pytest.mark.parametrize(
    ("rules", "stock"),
    [(durak.PODKIDNOY, 6), (durak.PEREVODNOY, 3), (MAY_TAKE, 10), ("durnius may-take=yes both-out=draw", 9)],
    ids=["podkidnoy", "perevodnoy", "may-take", "may-take and draws"],
)
def test_threads_find_what_one_does(rules, stock):
    solvers = eager_solver(2), eager_solver(5, table_bytes=2**16)  # in a small table, they fight for every entry
    for deal in middling_deals(4, rules, stock):
        truth = durak.solve(deal).outcome
        for solver in solvers:
            solution = solved_by(solver, deal)
            assert solution.outcome == truth == durak.solve(deal.play(solution.best_move)).outcome, deal


@pytest.mark.parametrize("rules", [PEREVODNOY_BY_ALPHA_BETA, durak.PEREVODNOY], ids=["alpha-beta", "proof numbers"])
def test_threads_that_overtake_one_another_in_many_short_searches(rules):
    solver = eager_solver(4, table_bytes=2**20)
    for deal in durak.random_deals(500, 14, durak.PEREVODNOY, 1):
        assert solved_by(solver, durak.parse(str(deal), rules)).outcome == durak.solve(deal).outcome, deal


def test_an_answer_survives_shuffled_suits_threads_and_analysis():
    chance = random.Random(14)
    may_take = dataclasses.replace(MAY_TAKE, jokers=False)  # which would tell the red suits from the black
    for rules, stock in [(dataclasses.replace(durak.PODKIDNOY, deck=24), 5), (durak.PEREVODNOY, 2), (may_take, 9)]:
        for deal in middling_deals(2, rules, stock):
            truth = durak.solve(deal).outcome
            twin = with_plain_suits_shuffled(deal, chance)
            assert solved_by(eager_solver(2), twin).outcome == truth, deal
            outcomes = durak.analyse(twin, threads=2)
            assert best_outcome(outcomes.values(), twin.to_move) == truth, deal


@pytest.mark.parametrize("rules", [PEREVODNOY_BY_ALPHA_BETA, durak.PEREVODNOY], ids=["alpha-beta", "proof numbers"])
def test_threads_agree_on_every_move_of_positions_that_repeat(rules):
    solver = eager_solver(3)
    for position, answer in answer_set("perevodnoy-cycles") + answer_set("perevodnoy-6v6")[:10]:
        solution = solved_by(solver, durak.parse(str(position), rules), all_moves=True)
        assert (solution.outcome, dict(solution.moves)) == (answer, durak.analyse(position)), position


def test_threads_grow_the_table_and_keep_its_entries_true():
    """One thread proves the win before and after, as threads that race may each leave a part of another proof."""
    rules = dataclasses.replace(durak.PODKIDNOY, jokers=True)  # so that alpha-beta searches, which has only the table
    deal = durak.parse("D | 8D TD JC KC AC KS | QH KH KD 6C TC BJ | 8C 6H 7H 7C QS 6D QD", rules)
    solver, game = eager_solver(1, table_bytes=2**25), game_of(deal)
    first = solution_from(deal, solver.solve(game, math.inf))
    truth = solved_by(Solver(2**25), deal, all_moves=True)
    assert truth.nodes > 3_000_000  # a shorter search leaves the helpers nothing to grow
    solver.threads = 3
    outcomes = solver.analyse(game, math.inf)
    assert {durak.cards.MOVES[move]: OUTCOMES[outcome] for move, outcome in outcomes} == dict(truth.moves)
    solver.threads = 1
    second = solution_from(deal, solver.solve(game, math.inf))
    assert (first.outcome, first.best_move) == (second.outcome, second.best_move)
    assert second.nodes < first.nodes / 100


@pytest.mark.parametrize(
    "line",
    [
        "C | 6H 9D AD 6C 6S JS | JH 7C 9C 8S TS AS | QC 7S QS TC",
        "H | 7H 9H KC AC 7S 8S | QH KH 6C QC KS AS | 9D JD 6S JH",
    ],
)
def test_a_round_cut_short_to_grow_the_table_misleads_no_later_one(line):
    deal = durak.parse(line, PEREVODNOY_BY_ALPHA_BETA)
    assert solved_by(eager_solver(3, table_bytes=2**25), deal).outcome == durak.solve(deal).outcome


def test_the_line_that_threads_find_keeps_the_outcome():
    for deal in middling_deals(1, durak.PODKIDNOY, 6) + middling_deals(1, durak.PEREVODNOY, 2):
        game = durak.Game(deal)
        for move in eager_solver(2).best_line(game_of(deal), math.inf):
            game.play(durak.cards.MOVES[move])
        assert (game.outcome or "draw") == durak.solve(deal).outcome, deal


def test_short_searches_and_those_with_a_node_limit_are_as_on_one_thread():
    def work(position, **options):
        return dataclasses.replace(durak.solve(position, **options), seconds=0)

    for deal in durak.random_deals(10, 14, durak.PODKIDNOY, 2):
        assert work(deal, threads=4) == work(deal)
    assert work(HARD, threads=4, node_limit=400_000) == work(HARD, node_limit=400_000)
    assert work(HARD, threads=4, node_limit=400_000).nodes == 400_000


@EACH_HARD
def test_threads_stop_at_the_time_limit(position):
    answer = eager_solver(3).solve(game_of(position), 0.05)
    assert solution_from(position, answer).outcome == "unknown"


def test_threads_that_are_stopped_leave_nothing_false():
    solver, stopped = eager_solver(3), 0
    for deal in middling_deals(3, durak.PODKIDNOY, 5) + middling_deals(3, durak.PEREVODNOY, 2):
        game = game_of(deal)
        for _ in range(5):
            stopped += solution_from(deal, solver.solve(game, 0.001)).outcome == "unknown"
        move = solution_from(deal, solver.solve(game, math.inf)).best_move
        assert durak.solve(deal.play(move)).outcome == durak.solve(deal).outcome, deal
    assert stopped


@EACH_HARD
def test_ctrl_c_stops_every_thread(position):
    solver = eager_solver(3)
    ctrl_c = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    ctrl_c.start()
    with pytest.raises(KeyboardInterrupt):
        solved_by(solver, position)
    ctrl_c.join()
    assert solved_by(solver, durak.parse("S | 8C KD | 9S QD |", durak.PODKIDNOY)).outcome == "draw"


def test_another_thread_can_cancel_them():
    cancellation = Cancellation()
    threading.Timer(0.1, cancellation.request).start()
    assert solved_by(eager_solver(3), HARD, cancellation=cancellation).outcome == "unknown"


def test_with_a_full_repetition_stack_they_give_up():
    solver = eager_solver(2, table_bytes=2**20)
    solver.limit_depth(1)
    assert solved_by(solver, HARD_WITH_TRANSFERS).outcome == "unknown"
    assert solver.out_of_room


@pytest.mark.parametrize("threads", [1, 2])
def test_a_monitor_sees_the_nodes_and_the_settled_moves(threads):
    lost = next(each.position for each in middling_solutions(durak.PODKIDNOY, 6) if each.outcome.winner == 1)
    moves = len(lost.legal_moves())
    solver = durak.Solver(threads=threads)
    monitor = solver.watch()
    nodes = solver.solve(lost).nodes
    assert nodes - 10_000 < monitor.nodes <= nodes
    assert monitor.move_counts in [(moves - 1, 0, moves), (moves, 0, moves)]  # the last ends the search
    solver.analyse(lost)
    assert monitor.move_counts == (0, moves, moves)


@pytest.mark.parametrize("search", [durak.solve, durak.analyse, durak.best_line])
@pytest.mark.parametrize(("threads", "error"), [(0, ValueError), (10**6, ValueError), (1.5, TypeError)])
def test_a_bad_number_of_threads_is_refused(search, threads, error):
    with pytest.raises(error, match="threads must be"):
        search(HARD, threads=threads)
