"""How long a person waits for advice in a game that he follows, and for its review."""

import random
import statistics
import time

import pytest

from bench import workloads
from pycards import durak
from pycards.durak.play.session import Following

GAMES = 6


def games(rules):
    rng = random.Random(workloads.SEED)
    for deal in workloads.deals(GAMES, durak.Rules.named(rules)):
        game = durak.Game(deal)
        while not game.outcome:
            game.play(durak.Bot("medium")(game.view(game.position.to_move), rng))
        yield game


def seconds_for(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


@pytest.mark.parametrize("rules", ["podkidnoy", "perevodnoy"])
def test_advice(rules, report):
    seconds = []
    for whole in games(rules):
        game = durak.parse_game(whole.text(seat=0))
        while game.moves:
            game.undo()
            if game.view(0).legal_moves():
                seconds.append(seconds_for(Following(game).advice))
    report(f"{rules}: median seconds for advice", statistics.median(seconds))
    report(f"{rules}: most seconds for advice, of {len(seconds)}", max(seconds), at_most=1)


@pytest.mark.parametrize("rules", ["podkidnoy", "perevodnoy"])
def test_a_review(rules, report):
    def review_with_punishments(game):
        review = durak.review(game, jobs=2)
        return [review.punishment(index) for index, verdict in enumerate(review) if verdict.better and verdict.exact]

    seconds = [seconds_for(lambda game=game: review_with_punishments(game)) for game in games(rules)]
    report(f"{rules}: median seconds to review both seats on two cores", statistics.median(seconds), at_most=5)
    report(f"{rules}: most seconds to review both seats on two cores", max(seconds))
