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
    """With no time, each move's search is cut off at its first poll, and the next move's goes on in the same table."""
    stopped = 0
    for deal in durak.random_deals(15, seed=4, rules=rules, stock=stock):
        hurried = durak.analyse(deal, time_limit=0)
        again = durak.solve(deal).outcome
        truth = {move: in_a_new_table(deal.play(move)) for move in hurried}
        assert all(outcome in (truth[move], "unknown") for move, outcome in hurried.items())
        assert again == min(truth.values(), key=["1", "draw", "2"].index)
        stopped += "unknown" in hurried.values()
    assert stopped


@pytest.mark.parametrize("search", [durak.solve, durak.analyse, durak.best_line, lambda p: list(durak.solve_many([p]))])
def test_ctrl_c_stops_a_search_and_the_solver_goes_on(search):
    ctrl_c = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    ctrl_c.start()
    with pytest.raises(KeyboardInterrupt):
        search(HARD)
    ctrl_c.join()
    assert durak.solve(durak.parse("S | 8C KD | 9S QD |", durak.PODKIDNOY)).outcome == "draw"
