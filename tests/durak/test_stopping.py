"""Time limits and Ctrl-C."""

import signal
import threading

import pytest

from pycards import durak
from tests.durak.support import HARD, MAY_TAKE


def in_a_new_table(position):
    (solution,) = durak.solve_many([position], jobs=1)
    return solution.outcome


@pytest.mark.parametrize("position", [HARD, durak.parse(str(HARD), MAY_TAKE)], ids=["podkidnoy", "may-take"])
def test_past_the_time_limit_the_answer_is_unknown(position):
    solution = durak.solve(position, time_limit=0.01)
    assert (solution.outcome, solution.best_move, str(solution.outcome)) == (durak.Outcome.UNKNOWN, None, "unknown")
    assert durak.analyse(position, time_limit=0.01) == dict.fromkeys(position.legal_moves(), durak.Outcome.UNKNOWN)
    assert [solution.outcome for solution in durak.solve_many([position], time_limit=0.01)] == ["unknown"]
    with pytest.raises(TimeoutError):
        durak.best_line(position, time_limit=0.01)


@pytest.mark.parametrize(("rules", "stock"), [(durak.DURNIUS, 26), (MAY_TAKE, 4), (durak.PODKIDNOY, 4)], ids=str)
def test_a_stopped_search_leaves_nothing_false_in_the_table(rules, stock):
    """With no time, a search is cut off at its first poll, and the next one of that position goes on in its table."""
    stopped = 0
    for deal in durak.random_deals(15, seed=4, rules=rules, stock=stock):
        truth = {move: in_a_new_table(deal.play(move)) for move in deal.legal_moves()}
        for _ in range(5):
            hurried = durak.analyse(deal, time_limit=0)
            assert all(outcome in (truth[move], "unknown") for move, outcome in hurried.items())
            stopped += "unknown" in hurried.values()
        assert durak.analyse(deal) == truth
    assert stopped


def test_analysis_builds_on_the_last_search_of_the_same_position():
    deal = max(durak.random_deals(30, seed=4), key=lambda deal: durak.solve(deal).nodes)
    assert "unknown" in durak.analyse(durak.parse(str(deal)), time_limit=0).values()
    outcomes = durak.analyse(deal)
    assert durak.analyse(deal, time_limit=0) == outcomes


@pytest.mark.parametrize("search", [durak.solve, durak.analyse, durak.best_line, lambda p: list(durak.solve_many([p]))])
def test_ctrl_c_stops_a_search_and_the_solver_goes_on(search):
    ctrl_c = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    ctrl_c.start()
    with pytest.raises(KeyboardInterrupt):
        search(HARD)
    ctrl_c.join()
    assert durak.solve(durak.parse("S | 8C KD | 9S QD |", durak.PODKIDNOY)).outcome == "draw"
