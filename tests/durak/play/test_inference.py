"""What the hard level infers from its rival's moves."""

import random
import statistics

import pytest

from pycards import durak
from pycards.durak.play.players import networks_for
from pycards.durak.view import places_in, viewpoint_of


def turns(rules, seed, rival="medium", every=7):
    """A game at some of the first seat's turns, while its rival has an unseen card."""
    game, rng = durak.Game(next(durak.random_deals(1, seed, rules))), random.Random(seed)
    while not game.outcome:
        view = game.view(game.position.to_move)
        if view.seat == 0 and view.unseen and len(view.seen) < view.rival_size and len(game.moves) % every == 0:
            yield game
        game.play(durak.Bot(rival if view.seat else "medium")(view, rng))


def guesses(view):
    return networks_for(view.rules).inferred(viewpoint_of(view), 1, 0.5)


@pytest.mark.parametrize("rules", ["durnius", "podkidnoy may-take=no", "perevodnoy first-bout=5", "perevodnoy deck=24"])
def test_a_one_sided_record_gives_the_guesses_of_the_whole_game_and_each_is_possible(rules):
    for game in (game for seed in range(3) for game in turns(rules, seed)):
        view = game.view(0)
        guessed, places = guesses(view), places_in(view)
        assert guessed == guesses(durak.parse_game(game.text(seat=0)).view(0))
        for hand, _ in guessed:
            assert len(hand) == view.rival_size - len(view.seen)
            assert all(count > filled for filled, count in enumerate(sorted(places[card] for card in hand)))


@pytest.mark.parametrize("rules", ["podkidnoy", "perevodnoy"])
def test_late_in_a_game_the_guesses_miss_far_fewer_cards_than_blind_ones(rules):
    missed = blindly = 0
    for game in (game for seed in range(25) for game in turns(rules, seed, every=4)):
        if (view := game.view(0)).stock_size <= 8:
            truth = {card._number for card in game.position.hands[1] if card not in view.seen}
            missed += statistics.mean(len(truth.difference(hand)) for hand, _ in guesses(view))
            blindly += len(truth) * (1 - len(truth) / len(view.unseen))
    assert missed < 0.8 * blindly


@pytest.mark.parametrize(("rival", "least", "most"), [("easy", 0.7, 1), ("medium", 0, 0.3)])
def test_it_comes_to_tell_a_beginner_from_an_equal(rival, least, most):
    views = [game.view(0) for seed in range(10) for game in turns("podkidnoy", seed, rival, every=4)]
    weaker = [is_weaker for view in views if view.stock_size <= 8 for _, is_weaker in guesses(view)]
    assert least < statistics.mean(weaker) < most


def test_without_a_decision_to_go_by_the_confidence_stands():
    view = durak.Game(next(durak.random_deals(1, 1, "podkidnoy"))).view(0)
    networks = networks_for(view.rules)
    weaker = [is_weaker for seed in range(20) for _, is_weaker in networks.inferred(viewpoint_of(view), seed, 0.75)]
    assert statistics.mean(weaker) == pytest.approx(0.75, abs=0.05)
