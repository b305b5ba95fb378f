"""`node_limit`: the same answer on any machine, however busy."""

import functools
import math
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from pycards import durak
from pycards.durak.batch import pool as scheduling
from pycards.durak.kernel import Games, Solver
from pycards.durak.position import game_of
from tests.durak.support import HARD, answer_set, true_outcome

FUNCTIONS = [durak.solve, durak.analyse, durak.best_line, lambda deal, **limit: durak.solve_many([deal], **limit)]


def work(solutions):
    return [(each.outcome, each.best_move, each.nodes, each.moves) for each in solutions]


def test_past_the_limit_the_answer_is_unknown():
    for solution in (durak.solve(HARD, node_limit=1000), *durak.solve_many([HARD], node_limit=1000)):
        assert (solution.outcome, solution.best_move, solution.nodes) == ("unknown", None, 1000)
    assert durak.analyse(HARD, node_limit=1000) == dict.fromkeys(HARD.legal_moves(), "unknown")
    with pytest.raises(TimeoutError, match=r"the node limit \(1,000\)"):
        durak.best_line(HARD, node_limit=1000)


def test_the_nodes_that_a_search_needs_are_just_enough():
    for deal in durak.random_deals(10, seed=1):
        full = durak.solve(deal)
        assert durak.solve(deal, node_limit=full.nodes).outcome == full.outcome
        assert durak.solve(deal, node_limit=full.nodes - 1).outcome == "unknown"


def test_an_unknown_move_may_be_better_than_the_known_ones():
    """So a position's outcome is known only if one move is known to win, or all are known."""
    deals, answers = zip(*answer_set("podkidnoy-small"), strict=True)
    solutions = list(durak.solve_many(deals, jobs=1, all_moves=True, node_limit=100))
    for solution, answer in zip(solutions, answers, strict=True):
        assert solution.outcome in (answer, "unknown"), solution.position
    assert {solution.outcome for solution in solutions} == {"1", "2", "draw", "unknown"}


@pytest.mark.parametrize("text", ["H | 6H 9H 6D JC | JH KH 6C 9C |", "C | 9H AD 9S TS | AH 9C |"])
def test_a_quick_draw_does_not_hide_a_slow_win(text):
    position = durak.parse(text, durak.PODKIDNOY)
    outcomes = set()
    for limit in range(0, 1000, 20):
        (solution,) = durak.solve_many([position], jobs=1, memory_mb=1, all_moves=True, node_limit=limit)
        outcomes.add(solution.outcome)
    assert outcomes == {"unknown", true_outcome(position)}


def test_a_limited_search_owes_nothing_to_the_one_before():
    deal = max(durak.random_deals(10, seed=4), key=lambda deal: durak.solve(deal).nodes)
    limited = durak.analyse(deal, node_limit=500)
    assert durak.analyse(deal, node_limit=10**30) == durak.analyse(deal) != limited
    assert durak.analyse(deal, node_limit=500) == limited
    assert durak.best_line(deal) == durak.best_line(deal, node_limit=10**30)
    with pytest.raises(TimeoutError):
        durak.best_line(deal, node_limit=500)


@pytest.mark.parametrize(("rules", "stock"), [("durnius", 26), ("podkidnoy", 2), ("perevodnoy", 1)])
@pytest.mark.parametrize("all_moves", [False, True])
def test_a_batch_does_the_same_work_however_it_is_shared(monkeypatch, rules, stock, all_moves):
    deals = list(durak.random_deals(30, 2, rules, stock))
    limit = sorted(durak.solve(deal, node_limit=20_000).nodes for deal in deals)[15]

    def batch(jobs, budget, executor=None):
        monkeypatch.setattr(scheduling, "CHUNK_BUDGET", budget)
        return work(durak.solve_many(deals, jobs, executor, memory_mb=4 * jobs, all_moves=all_moves, node_limit=limit))

    expected = batch(1, math.inf)
    assert {outcome == "unknown" for outcome, *_ in expected} == {False, True}
    for jobs, budget in [(1, 0.0005), (1, 0.002), (1, 0.008), (3, 0.002)]:
        assert batch(jobs, budget) == expected
    with ThreadPoolExecutor(2) as executor:
        assert batch(2, 0.002, executor) == expected
    if not all_moves:
        assert work(durak.solve(deal, memory_mb=4, node_limit=limit) for deal in deals) == expected


def test_no_budget_leaves_its_mark_on_an_answer():
    """The moves share a chunk's time. A budget that is enough for them all may leave too little for a hard one."""
    solver = Solver(2**22)
    for deal in durak.random_deals(10, seed=3):
        solve = functools.partial(
            solver.solve_block, Games([game_of(deal)]), math.inf, True, cancellation=None, node_limit=10**12
        )
        (expected,) = solve(budget=math.inf)
        for times in (0.5, 1.2, 1.5, 2, 3, 20):
            for answer in solve(budget=times * expected[3]):
                assert (answer[:3], answer[4]) == (expected[:3], expected[4])


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize(("limit", "error"), [(-1, ValueError), (1.5, TypeError), ("9", TypeError)])
def test_a_bad_limit_is_refused_at_once(function, limit, error):
    with pytest.raises(error):
        function(HARD, node_limit=limit)


def test_short_calls_on_one_solver_add_up_to_an_answer():
    """Each call first retraces the way to where the last one stopped, so the limit must not be tiny."""
    solutions = [durak.solve(deal, node_limit=500_000) for deal in durak.random_deals(30, 1, "podkidnoy", stock=8)]
    hard = [solution for solution in solutions if solution.outcome != "unknown" and solution.nodes > 10_000]
    assert len(hard) > 10
    for whole in hard:
        solver = durak.Solver()
        outcomes = [solver.solve(whole.position, node_limit=whole.nodes // 8).outcome for _ in range(16)]
        assert (outcomes[0], outcomes[-1]) == ("unknown", whole.outcome)


def test_the_limit_holds_within_one_bout_of_two_large_hands():
    """Such a bout has millions of endings. Each that is weighed is looked up in the table."""
    cards = [rank + suit for rank in "6789TJQKA" for suit in "HDCS"]
    for seed in range(5):
        random.Random(seed).shuffle(cards)
        solver = Solver(1 << 20)
        solver.solve(game_of(durak.Position("S", [cards[:18], cards[18:]], rules="podkidnoy")), math.inf, 1000)
        assert solver.counters["probes"] < 5000
