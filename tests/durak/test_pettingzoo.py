"""The PettingZoo environment, and the messages for missing extras."""

import copy
import random
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from pycards import IllegalMoveError, durak
from pycards.durak import arrays
from pycards.durak.pettingzoo import env, raw_env

each_rule_set = pytest.mark.parametrize("rules", ["durnius", "podkidnoy", "perevodnoy"])


def started(text, rules="durnius", make=env, **options):
    table = make(rules, **options)
    table.reset(options={"position": durak.parse(text, rules)})
    return table


def play(table, *moves):
    for move in moves:
        table.step(arrays.MOVES.index(move))


def last_rewards(table):
    rewards = {}
    for agent in table.agent_iter():
        _, rewards[agent], terminated, _, _ = table.last()
        assert terminated
        table.step(None)
    return rewards


# A finished game has no legal move, as in PettingZoo's own card games. The next test holds that to the end of a game.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("hidden", [True, False])
@each_rule_set
def test_pettingzoos_own_tests(rules, hidden):
    api_test(env(rules, hidden))
    seed_test(lambda: env(rules=rules, hidden=hidden))


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize("rules", ["durnius may-take=yes", "podkidnoy deck=24 first-bout=5", "perevodnoy"])
def test_a_game_matches_arrays(rules, hidden):
    table, chance, states = env(rules, hidden), random.Random(1), arrays.random_deals(1, 7, rules)
    table.reset(seed=7)
    while not table.game.outcome:
        mover, mask = arrays.to_move(states, rules)[0], arrays.legal_moves(states, rules)[0]
        assert table.agent_selection == f"player_{mover}"
        assert mask.any()
        for seat in (0, 1):
            observation = table.observe(f"player_{seat}")
            assert np.array_equal(observation["observation"], arrays.planes(states, rules, seat, hidden=hidden)[0])
            assert np.array_equal(observation["action_mask"], mask * (seat == mover))
        assert np.array_equal(table.state(), arrays.planes(states, rules, 0)[0])
        action = arrays.MOVES.index(chance.choice(table.view().legal_moves()))
        table.step(action)
        states = arrays.play(states, [action], rules)
    first = {0: 1, 1: -1, 2: 0}[arrays.outcomes(states, rules)[0]]
    assert last_rewards(table) == {"player_0": first, "player_1": -first}


@each_rule_set
def test_what_an_agent_gets_depends_on_no_unseen_card(rules):
    table = env(rules, render_mode="ansi")
    table.reset(seed=1)
    view, observation, line, state = table.view(), table.observe("player_0"), table.render(), table.state()
    table.reset(options={"position": view.sample(random.Random(1))})
    assert (table.view(), table.render()) == (view, line)
    np.testing.assert_equal(table.observe("player_0"), observation)
    assert not np.array_equal(table.state(), state)


def test_a_seed_gives_the_deals_of_random_deals_and_a_copy_goes_on_with_them():
    table, starts = raw_env("podkidnoy", stock=4), []
    for seed in (3, None, None):
        table = copy.deepcopy(table)
        table.reset(seed=seed)
        starts.append(table.game.start)
    assert starts == list(durak.random_deals(3, 3, "podkidnoy", 4))


def test_a_third_repetition_is_a_draw():
    table = started("S | 7H TS JS | 7D 8H 8D QS KS |", "perevodnoy")
    # The sevens and the eights go back and forth, and nothing is beaten.
    for _ in range(2):
        assert not any(table.terminations.values())
        play(table, "7H", "transfer 7D", "take", "8H", "done", "take", "done")
        play(table, "8D", "transfer 8H", "take", "7D", "done", "take", "done")
    assert not table.observe(table.agent_selection)["action_mask"].any()
    assert last_rewards(table) == {"player_0": 0, "player_1": 0}


def test_an_illegal_move_costs_the_game_or_is_refused():
    table = started("S | 6H | 7H |")
    play(table, "7H")
    assert not any(table.observe(agent)["action_mask"].any() for agent in table.possible_agents)
    assert last_rewards(table) == {"player_0": -1, "player_1": 0}
    table = started("S | 6H | 7H |", make=raw_env)
    for action, cause in [(1, "does not hold 7H"), (-76, "from 0 to 75"), (76, "from 0 to 75"), (None, "from 0 to 75")]:
        with pytest.raises(IllegalMoveError, match=cause):
            table.step(action)
    assert table.game.moves == ()


def test_rendering(capsys):
    play(started("S | 6H | 7D |", render_mode="human"), "6H", "take")
    lines = capsys.readouterr().out.splitlines()
    assert [line.partition(" |")[0] for line in lines] == [
        *("player_0 to move: S", "player_1 to move: S", "player_0 has won: S")
    ]
    with pytest.warns(UserWarning, match="render_mode"):
        assert started("S | 6H | 7D |").render() is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: env(render_mode="rgb_array"), "render_mode must be"),
        (lambda: env().reset(options={"positon": None}), "not 'positon'"),
        (lambda: env("podkidnoy", stock=26), "stock must be"),
        (lambda: started("S | | 7H |"), "finished game"),
        (lambda: started("S | 6H | 7H |").view("player_2"), "the agent must be"),
        (lambda: env("podkidnoy").reset(options={"position": durak.parse("S | 6H | 7H |")}), "rules are durnius"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("module", "missing", "extra"),
    [("arrays", "numpy", "numpy"), ("pettingzoo", "numpy", "rl"), ("pettingzoo", "pettingzoo", "rl")],
)
def test_a_missing_extra_is_named(module, missing, extra):
    script = f"import sys; sys.modules[{missing!r}] = None; import pycards.durak.{module}"
    error = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert error.endswith(f'pycards.durak.{module} needs {missing}: in the checkout, run pip install ".[{extra}]"\n')


def test_importing_the_package_is_enough_to_reach_the_extras():
    program = "import pycards; pycards.durak.arrays.MOVES; pycards.durak.pettingzoo.env(hidden=True).reset()"
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)
