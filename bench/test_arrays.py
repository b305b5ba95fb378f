"""Whole arrays, against a Python object for each position."""

import random
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from bench import workloads
from bench.measure import peak_mib, seconds, time_ratio
from pycards import durak
from pycards.durak import arrays

MILLION = 10**6


def steps_through_positions(deals):
    chance, steps = random.Random(workloads.SEED), 0
    for position in deals:
        while position.outcome is None:
            position = position.play(chance.choice(position.legal_moves()))
            steps += 1
    return steps


def steps_through_arrays(states, rules):
    rng, steps = np.random.default_rng(workloads.SEED), 0
    while len(states):
        actions = arrays.random_moves(arrays.legal_moves(states, rules), rng)
        if (over := actions < 0).any():
            states, actions = states[~over], actions[~over]
        states = arrays.play(states, actions, rules)
        steps += len(states)
    return steps


def games_by_step(states, rules):
    rng, mask = np.random.default_rng(workloads.SEED), arrays.legal_moves(states, rules)
    while len(states):
        actions = arrays.random_moves(mask, rng)
        if (over := actions < 0).any():
            states, actions = states[~over], actions[~over]
        states, mask = arrays.step(states, actions, rules)


@pytest.mark.parametrize("rules", ["durnius", "podkidnoy", "perevodnoy"])
def test_random_games(rules, report):
    """Every way picks evenly among the legal moves, so its games are as long, and rates of games compare as steps."""
    deals, states = workloads.deals(1_000, rules), arrays.random_deals(20_000, workloads.SEED, rules)
    steps = steps_through_arrays(states, rules)
    for way, games, target in [
        ("play_randomly", lambda: arrays.play_randomly(states, rules), 8),
        ("step", lambda: games_by_step(states, rules), 8),
        ("legal_moves and play", lambda: steps_through_arrays(states, rules), None),
    ]:
        ratio = time_ratio(lambda: steps_through_positions(deals), games) * len(states) / len(deals)
        report(f"{rules}, random games by {way}: steps a second", steps / seconds(games))
        report(f"{rules}, random games by {way}: times a loop over Position", ratio, at_least=target)


def test_dealing(report):
    ratio = time_ratio(lambda: workloads.deals(20_000), lambda: arrays.random_deals(20_000, workloads.SEED))
    report("arrays.random_deals: times durak.random_deals", ratio)


def test_the_share_of_time_in_search(report, monkeypatch):
    searching, solve_games = [], arrays.solve_games

    def timed(*arguments, **options):
        for answers in solve_games(*arguments, **options):
            searching.append(answers.total_seconds())
            yield answers

    monkeypatch.setattr(arrays, "solve_games", timed)
    states = arrays.random_deals(MILLION, workloads.SEED, durak.PODKIDNOY, stock=0)
    spent = seconds(lambda: arrays.solve(states, durak.PODKIDNOY, jobs=1))
    report("arrays.solve, 6 v 6 podkidnoy, one job: positions a second", MILLION / spent)
    report("arrays.solve, 6 v 6 podkidnoy, one job: share of time in search", sum(searching) / spent, at_least=0.8)


def test_memory_beyond_the_arrays(report):
    def beyond(count):
        script = f"""
from pycards.durak import arrays
arrays.solve(arrays.random_deals({count}, {workloads.SEED}, "podkidnoy", stock=0), "podkidnoy", memory_mb=16)
"""
        return peak_mib([sys.executable, "-c", script]) - count * (64 + 1) / 2**20

    ratio = beyond(MILLION) / beyond(MILLION // 10)
    report("arrays.solve of a million: memory beyond the arrays, times that of 100,000", ratio, at_most=1.2)


@pytest.mark.parametrize(("count", "stock"), [(MILLION, 0), (100, 24)])
def test_ctrl_c(count, stock, report):
    script = f"""
from pycards.durak import arrays
states = arrays.random_deals({count}, {workloads.SEED}, "podkidnoy", stock={stock})
try:
    print(flush=True)
    arrays.solve(states, "podkidnoy")
except KeyboardInterrupt:
    print("stopped")
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        waited = seconds(process.wait)
        assert process.stdout.read() == "stopped\n"
    report(f"arrays.solve of {count:,} with {stock} in the stock: seconds from Ctrl-C to exit", waited, at_most=1)
