"""A view's history: all that the seat saw and nothing else, and what follows from it for certain."""

import copy
import itertools
import pickle
import random
from collections import Counter

import pytest

from pycards import durak
from tests.durak.support import played, to_reference
from tests.reference import durak as reference

DEAL = "C | 6H 8H 8S TC AS KD | 9H 7D JS QS KS 8D | 6D 7S TH JH QH KH 7C"


def told(view):
    return "; ".join(f"{seat} {action} {' '.join(map(str, cards))}" for seat, action, cards in view.history)


def test_each_seat_is_told_its_own_draws_and_all_else_alike():
    game = played(DEAL, "8H, done, transfer 8D, take, 7D, KD", "perevodnoy")
    bouts = "0 attack 8H; 1 transfer 8D; 0 take 8H; 0 pick up 8H 8D; 1 draw {}; 1 attack 7D; 0 beat KD; "
    assert told(game.view(0)) == bouts.format("None")[:-2]
    game.play("done")
    assert told(game.view(0)) == bouts.format("None") + "0 discard 7D KD; 1 draw None"
    assert told(game.view(1)) == bouts.format("6D") + "0 discard 7D KD; 1 draw 7S"


def test_the_bottom_card_is_drawn_face_up_and_with_open_hands_all_are():
    hidden, shown = (played("C | 6H | 7H | 8S 8D 7C", "6H, take", open_hands=is_open) for is_open in (False, True))
    assert hidden.view(1).history[-1] == durak.Event(0, "draw", ("7C", None, None))
    assert shown.view(1).history[-1] == durak.Event(0, "draw", ("8D", "7C", "8S"))


def test_a_view_is_equal_without_its_history_and_keeps_it_when_copied():
    view = played(DEAL, "8H, 9H, done").view(1)
    typed = durak.parse_view(str(view), view.rules)
    assert (typed, hash(typed), typed.history, durak.View.of(durak.parse(DEAL)).history) == (view, hash(view), (), ())
    for same in pickle.loads(pickle.dumps(view)), copy.deepcopy(view), durak.Game(view).view(1):
        assert (same, same.history) == (view, view.history)
    assert len({view.history}) == 1


@pytest.mark.parametrize("rules", ["podkidnoy", "perevodnoy"])
@pytest.mark.parametrize("reply", ["9H", "take"])
def test_a_rival_who_stops_looks_like_one_who_has_nothing_to_add(rules, reply):
    games = []
    for held, below in ("6C", "7C"), ("7C", "6C"):
        games.append(game := played(f"C | 6H {held} QS KS AS TD | 9H 8D JD QD KD AD | 7D 7S {below} 8C", "6H", rules))
        for move in "done", reply, "done":
            if move in game.position.legal_moves():
                game.play(move)
    could, could_not = games
    assert could.moves != could_not.moves
    for way in (lambda game: game.view(1).history, lambda game: game.text(seat=1), lambda g: pickle.dumps(g.view(1))):
        assert way(could) == way(could_not)


def test_a_defender_who_took_is_not_dealt_a_card_that_would_have_beaten():
    view, rng = played("C | AH 7D | 6D 8S | 6C 9S 7C", "AH, take", "durnius").view(0), random.Random(1)
    assert {view.sample(rng).hands[1] for _ in range(30)} == {
        ("AH", "6D", "8S"),
        ("AH", "6D", "9S"),
        ("AH", "8S", "9S"),
    }


def reachable(game, seat):
    """The present position of every deal that the seat cannot tell from this one, by the reference's rules."""
    start, history, found = durak.Game(game.start).view(seat), game.view(seat).history, set()
    for cards in itertools.permutations(start.unseen):
        if list(rival := cards[: start.rival_size]) != sorted(rival):
            continue
        hands = [start.hand, rival][:: 1 - 2 * seat]
        other = durak.Game(durak.Position(start.trump, hands, [*cards[len(rival) :], start.bottom], start.rules))
        for move in game.moves:
            if str(move) not in reference.moves(to_reference(other.position)):
                break
            other.play(move)
        else:
            found |= {other.position} if other.view(seat).history == history else set()
    return found


def test_the_samples_are_just_the_positions_that_can_have_been_reached_and_equally_likely():
    rng, narrowed = random.Random(1), 0
    deck = [rank + suit for rank in "6789" for suit in "HDS"]
    for _ in range(12):
        cards = rng.sample(deck, 12)
        deal = durak.Position("C", [cards[:6], cards[6:11]], [cards[11], "6C", "AC"], "durnius refill=every-bout")
        game = durak.Game(deal)
        while game.view(0).unseen and not game.outcome:
            if len(game.moves) in (2, 4, 5):
                view, possible = game.view(0), reachable(game, 0)
                found = Counter(view.sample(rng) for _ in range(40 * len(possible)))
                assert set(found) == possible
                assert (
                    sum((times - 40) ** 2 / 40 for times in found.values()) < len(found) + 5 * (2 * len(found)) ** 0.5
                )
                typed = durak.parse_view(str(view), view.rules)
                narrowed += not {typed.sample(rng) for _ in range(50)} <= possible
            game.play(rng.choice(game.position.legal_moves()))
    assert narrowed > 3


def test_a_card_that_he_lacked_can_only_be_one_drawn_since():
    deal = "C | AH KD 6S 7S 8S 9S | 6D 7D 8D 9D AD | TS JS QS 6C 7C 8C 9C AC"
    game = played(deal, "AH, take, KD, AD", "durnius refill=every-bout")
    view, rng = game.view(0), random.Random(1)
    assert view.history[-1] == (1, "draw", (None,))
    assert {sum(card.suit == "C" for card in view.sample(rng).hands[1]) for _ in range(60)} == {0, 1}
