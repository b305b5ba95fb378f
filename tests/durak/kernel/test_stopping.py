"""Time limits and Ctrl-C."""

import itertools
import math
import signal
import threading

import pytest

from pycards import durak
from pycards.durak.kernel import Games, Solver
from pycards.durak.position import game_of
from tests.durak.support import HARD, HARD_WITHOUT_THROW_INS, MAY_TAKE


def in_a_new_table(position):
    return durak.solve(position, memory_mb=16).outcome  # the sanitizers are slow to reserve more


@pytest.mark.parametrize("position", [HARD, HARD_WITHOUT_THROW_INS], ids=["podkidnoy", "may-take"])
def test_past_the_time_limit_the_answer_is_unknown(position):
    solution = durak.solve(position, time_limit=0.01)
    assert (solution.outcome, solution.best_move, str(solution.outcome)) == (durak.Outcome.UNKNOWN, None, "unknown")
    assert durak.analyse(position, time_limit=0.01) == dict.fromkeys(position.legal_moves(), durak.Outcome.UNKNOWN)
    assert [solution.outcome for solution in durak.solve_many([position], time_limit=0.01)] == ["unknown"]
    with pytest.raises(TimeoutError):
        durak.best_line(position, time_limit=0.01)


@pytest.mark.parametrize(("rules", "stock"), [(durak.DURNIUS, 26), (MAY_TAKE, 6), (durak.PODKIDNOY, 4)], ids=str)
def test_a_stopped_search_leaves_nothing_false_in_the_table(rules, stock):
    """With no time, a search is cut off at its first poll, and the next one of that position goes on in its table."""
    solver, stopped = durak.Solver(), 0
    for deal in durak.random_deals(15, seed=4, rules=rules, stock=stock):
        truth = {move: in_a_new_table(deal.play(move)) for move in deal.legal_moves()}
        for _ in range(5):
            hurried = solver.analyse(deal, time_limit=0)
            assert all(outcome in (truth[move], "unknown") for move, outcome in hurried.items())
            stopped += "unknown" in hurried.values()
        assert solver.analyse(deal) == truth
    assert stopped


@pytest.mark.parametrize(
    ("rules", "stock", "node_limit"),
    [(durak.DURNIUS, 26, 1000), (MAY_TAKE, 9, 40_000), (durak.PODKIDNOY, 2, 1000), (durak.PODKIDNOY, 4, 300)],
    ids=["cache", "table", "short throw-ins", "throw-ins"],
)
def test_a_search_stopped_by_its_node_limit_leaves_nothing_false(rules, stock, node_limit):
    """The search for one-card bouts turns to the table only after 32,768 nodes."""
    solver, stopped = durak.Solver(), 0
    for deal in durak.random_deals(30, seed=4, rules=rules, stock=stock):
        truth = durak.solve(deal, node_limit=10 * node_limit)
        if truth.outcome != "unknown" and truth.nodes > node_limit:
            assert solver.solve(deal, node_limit=node_limit).outcome == "unknown"
            solver.analyse(deal, time_limit=0)  # goes on from there, and is stopped below each move
            assert solver.analyse(deal) == durak.analyse(deal), deal
            stopped += 1
    assert stopped


def test_analysis_does_not_build_on_a_batch_that_came_between():
    solver = Solver(2**20)
    deals = [game_of(deal) for deal in durak.random_deals(10, seed=1, stock=6)]
    for deal, other in itertools.pairwise(deals):
        truth = solver.analyse(deal, math.inf)
        solver.solve_block(Games([other]), math.inf, False, math.inf, None, 10**9)
        assert solver.analyse(deal, math.inf) == truth


def test_a_search_owes_nothing_to_the_deal_before():
    """Deals that differ only in the order of the stock have equal keys."""
    solver = durak.Solver()
    for deal in durak.random_deals(40, seed=5, stock=14):
        twin = durak.Position(deal.trump, deal.hands, (*deal.stock[-2::-1], deal.stock[-1]))
        solver.solve(deal)
        assert solver.solve(twin).outcome == in_a_new_table(twin), twin


def test_analysis_builds_on_the_last_search_of_the_same_position():
    deal = max(durak.random_deals(30, seed=4), key=lambda deal: durak.solve(deal).nodes)
    assert "unknown" in durak.analyse(deal, time_limit=0).values()
    solver = durak.Solver()
    outcomes = solver.analyse(deal)
    assert solver.analyse(deal, time_limit=0) == outcomes


@pytest.mark.parametrize("search", [durak.solve, durak.analyse, durak.best_line, lambda p: list(durak.solve_many([p]))])
def test_ctrl_c_stops_a_search_and_the_solver_goes_on(search):
    ctrl_c = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    ctrl_c.start()
    with pytest.raises(KeyboardInterrupt):
        search(HARD)
    ctrl_c.join()
    assert durak.solve(durak.parse("S | 8C KD | 9S QD |", durak.PODKIDNOY)).outcome == "draw"
