"""How well the computer plays. Scores are in percent, with a draw as a half, over each deal from both seats."""

import itertools
import random
import statistics
import time
from collections import defaultdict

import pytest

from bench import workloads
from bench.baseline.rule_of_thumb import proof_or_rule_of_thumb
from pycards import durak

SECONDS_A_MOVE = 0.1
CALIBRATION_GAMES, CALIBRATION_WORK = 1_500, 2_000


@pytest.fixture
def report_match(report):
    def play(label, first, second, deals, rules, *, at_least=None, at_most=None, is_better=False, open_hands=False):
        result = durak.match(first, second, deals, rules, workloads.SEED, open_hands=open_hands)
        low, high = (100 * end for end in result.interval)
        label = f"{rules}, {label}, {result.games:,} games ({low:.1f} to {high:.1f})"
        report(label, 100 * result.score, at_least=at_least, at_most=at_most)
        assert low > 50 or not is_better, label

    return play


@pytest.mark.parametrize(
    ("rules", "deals", "target"), [("perevodnoy", 150, 90), ("podkidnoy", 50, None), ("durnius", 100, None)]
)
def test_against_the_lowest_card(rules, deals, target, report_match):
    report_match("hard against lowest_card", durak.Bot(), durak.lowest_card, deals, rules, at_least=target)


def test_each_level_beats_the_one_below(report_match):
    easy, medium, hard = map(durak.Bot, durak.Bot.LEVELS)
    report_match("easy against random_move", easy, durak.random_move, 300, "podkidnoy", is_better=True)
    report_match("easy against lowest_card", easy, durak.lowest_card, 500, "podkidnoy", at_least=35, at_most=50)
    report_match("medium against easy", medium, easy, 300, "podkidnoy", at_least=65)
    report_match("hard against medium", hard, medium, 100, "podkidnoy", at_least=65, is_better=True)


def test_with_open_hands(report_match):
    def unless_forced(choose):
        return lambda view, rng: choose(view.position) if len(view.legal_moves()) > 1 else view.legal_moves()[0]

    ours = unless_forced(lambda position: durak.choose_move(position, SECONDS_A_MOVE).move)
    released = unless_forced(lambda position: proof_or_rule_of_thumb(position, SECONDS_A_MOVE))
    report_match("choose_move against the rule of thumb", ours, released, 25, "podkidnoy", at_least=80, open_hands=True)


@pytest.mark.parametrize("rules", ["podkidnoy", "perevodnoy", "durnius"])
def test_the_time_of_a_choice(rules, report):
    """Every other game is against random moves, which lead to very large hands, and so to the longest choices."""
    seconds, rng, hard = [], random.Random(workloads.SEED), durak.Bot()
    for deal, rival in zip(workloads.deals(20, durak.Rules.named(rules)), itertools.cycle([hard, durak.random_move])):
        game = durak.Game(deal)
        while not game.outcome:
            view, start = game.view(game.position.to_move), time.perf_counter()
            player = rival if view.seat else hard
            game.play(player(view, rng))
            seconds += [time.perf_counter() - start] * (player is hard and len(view.legal_moves()) > 1)
    report(f"{rules}, hard: mean milliseconds a choice", 1000 * statistics.mean(seconds), at_most=100)
    report(f"{rules}, hard: most milliseconds a choice, of {len(seconds):,}", 1000 * max(seconds), at_most=1000)


def test_estimates_come_true(report):
    """Both players follow the advice. The positions of a game share its result, so only two of each count."""
    rng, results = random.Random(workloads.SEED), defaultdict(list)
    for deal in workloads.deals(CALIBRATION_GAMES, durak.PODKIDNOY):
        game, estimates = durak.Game(deal), []
        while not game.outcome:
            view = game.view(game.position.to_move)
            move, estimate = next(iter(durak.advise(view, work=CALIBRATION_WORK).items()))
            estimates += [(view.seat, estimate.score)] * (not estimate.exact and len(view.legal_moves()) > 1)
            game.play(move)
        for seat, score in rng.sample(estimates, 2):
            results[min(int(5 * score), 4)].append((score, {seat: 1, None: 0.5}.get(game.outcome.winner, 0)))
    for _, pairs in sorted(results.items()):
        estimated, scored = (100 * statistics.mean(column) for column in zip(*pairs, strict=True))
        report(f"podkidnoy, score after {len(pairs)} moves that were estimated at {estimated:.1f}", scored)
