"""`prove` gives strategies that the checker accepts, and a `Strategy` is a value."""

import copy
import io
import pickle
import random
import subprocess
import sys

import pytest

from pycards import InputError, durak
from pycards.durak import checker
from tests.durak.kernel.test_progress import CIRCLES
from tests.durak.support import ALL_RULES, ANSWER_SETS, DATA, HARD, HOUSE_RULES, answer_set, random_game
from tests.verify import in_mid_game, verified

SAMPLE = (DATA / "strategy-version-1.txt").read_text()
DEAL = next(durak.random_deals(1, seed=1))


@pytest.mark.parametrize("name", ANSWER_SETS)
def test_each_answer_set_is_proved(name):
    """With the next test, this is the seeded part of `make verify`."""
    for position, answer in answer_set(name)[: 20 if "small" in name else 1]:
        verified(position, answer)


def test_every_switch_is_proved_from_mid_game():
    for position in in_mid_game(random.Random(1), 3, hand_size=4):
        verified(position)


@pytest.mark.parametrize("rules", ALL_RULES + HOUSE_RULES, ids=str)
def test_strategies_at_each_point_of_a_game(rules):
    (deal,) = durak.random_deals(1, 1, rules, stock=1)
    start = durak.Position(deal.trump, [deal.hands[0][::2], deal.hands[1][::2]], deal.stock, rules)
    for position in random_game(start, random.Random(1)):
        verified(position)
        strategy = durak.prove(position)
        assert durak.parse_strategy(str(strategy)) == strategy


@pytest.mark.parametrize(("text", "winner"), CIRCLES)
def test_a_win_ends(text, winner):
    verified(durak.parse(text, "perevodnoy"), winner)


def test_an_endless_game_is_a_draw():
    rules = "perevodnoy both-out=attacker"  # so that no game ends in a draw
    small = [durak.parse(str(each), rules) for each, _ in answer_set("perevodnoy-cycles") if len(str(each)) < 40]
    endless = [position for position in small if durak.solve(position).outcome == "draw"]
    assert endless
    for position in endless:
        verified(position, "draw")


def test_moves_lead_back_into_the_strategy_where_they_can():
    """A winner who can move to the position of an earlier line does not move to that of a new one."""
    strategy, earlier, chances = durak.prove(DEAL), set(), 0
    for position, move in strategy.items():
        if any(position.play(each) in earlier for each in position.legal_moves()):
            chances += 1
            assert position.play(move) in earlier or position.play(move) not in strategy, position
        earlier.add(position)
    assert chances > 10


def test_threads_and_a_tiny_table_give_proofs_too():
    (deal,) = durak.random_deals(1, seed=2, rules="podkidnoy", stock=2)
    solver = durak.Solver(threads=2)
    solver._kernel.share_after(0)
    for strategy in solver.prove(deal), durak.prove(deal, memory_mb=0.002):
        assert checker.check(io.BytesIO(str(strategy).encode())).startswith("Proved")


@pytest.mark.parametrize(
    ("position", "limit", "name"),
    [
        (HARD, {"time_limit": 0.01}, r"the time limit \(0.01 s\)"),
        (HARD, {"node_limit": 1000}, r"the node limit \(1,000\)"),
        (DEAL, {"node_limit": durak.solve(DEAL).nodes + 100}, "the node limit"),
        (DEAL, {"max_moves": 1000}, r"the limit on its moves \(1,000\)"),
    ],
)
def test_a_limit_is_named(position, limit, name):
    with pytest.raises(TimeoutError, match=name):
        durak.prove(position, **limit)


def test_any_node_limit_gives_a_whole_strategy_or_none():
    position, node_limit = durak.parse(CIRCLES[0][0], "perevodnoy"), 0
    while True:
        try:
            strategy = durak.prove(position, memory_mb=1, node_limit=node_limit)
            break
        except TimeoutError:
            node_limit += 1
    assert strategy == durak.prove(position, memory_mb=1)


def test_max_moves_is_exact_and_leaves_the_solver_usable():
    solver, position = durak.Solver(), durak.parse("C | AD 8D RJ | JH TH KH |")
    with pytest.raises(TimeoutError):
        solver.prove(position, max_moves=0)
    with pytest.raises(ValueError, match="max_moves must be 0 or more"):
        solver.prove(position, max_moves=-1)
    assert dict(solver.prove(position, max_moves=1)) == {position: "AD"}


def test_a_strategy_is_a_mapping_and_a_value():
    strategy = durak.parse_strategy(SAMPLE)
    assert all(move in position.legal_moves() for position, move in strategy.items())
    assert strategy.position in strategy
    assert durak.parse(str(strategy.position), "podkidnoy") not in strategy
    assert str(strategy.position) not in strategy
    assert {strategy, copy.deepcopy(strategy), pickle.loads(pickle.dumps(strategy))} == {strategy}
    assert strategy != durak.parse_strategy(SAMPLE.rstrip().rpartition("\n")[0])
    assert b"pycards.durak.strategy" not in pickle.dumps(strategy)  # modules may move


def test_a_stored_strategy_of_version_1_still_opens_and_proves():
    assert f"{durak.parse_strategy(SAMPLE)}\n" == SAMPLE
    report = checker.check(io.BytesIO(SAMPLE.encode()))
    assert report.splitlines()[:4] == ["Proved", *SAMPLE.splitlines()[1:4]]


def test_an_illegal_move_is_not_parsed():
    with pytest.raises(InputError, match="line 5: the attacker does not hold 9H"):
        durak.parse_strategy("\n".join([*SAMPLE.splitlines()[:4], "S | TH JH | QH | : 9H"]))


def test_solving_imports_neither_strategies_nor_the_checker():
    program = "import sys, pycards.cli.solve; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert {"pycards.durak.strategy", "pycards.durak.checker"}.isdisjoint(modules)
