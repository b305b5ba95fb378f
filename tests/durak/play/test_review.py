"""`durak.review`."""

import pickle
import random
import threading
from collections import Counter
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from pycards import durak
from pycards.durak.play import players
from pycards.durak.play import review as module
from pycards.durak.play.session import Playing
from tests.durak.support import HARD, to_reference
from tests.reference import durak as reference

NAMED_RULES = ["durnius", "podkidnoy", "perevodnoy"]
# After the first bout, the other two bring the position round again.
CIRCLING = "S | 6H 7H 8D 8C 8S | 6D 6S |"
CIRCLE = "6H, transfer 6D, take, 6S, transfer 6D, take"


def played(position, moves, open_hands=False):
    game = durak.Game(position, open_hands)
    for move in moves.split(", ") if isinstance(moves, str) else moves:
        game.play(move)
    return game


def true_scores(position):
    state = to_reference(position)
    points = {"12"[position.to_move]: 1, "draw": 0.5, "21"[position.to_move]: 0}
    return {move: points[reference.value(reference.play(state, move))] for move in sorted(reference.moves(state))}


def endgames(rules):
    chance = random.Random(1)
    while True:
        cards = chance.sample([rank + suit for rank in "678" for suit in "HDCS"], 6)
        yield durak.Position("S", [cards[:3], cards[3:]], [], rules)


@pytest.fixture
def advice(monkeypatch):
    """Puts set scores in place of the networks', one pair for each look, and notes the work asked for."""

    def give(*looks):
        asked = []

        def advise(view, *, seed, work):
            first, *others = view.legal_moves()
            asked.append((seed, work))
            of_first, of_others = (durak.Estimate(*each, exact=not each[1]) for each in looks[len(asked) - 1])
            return {first: of_first, **dict.fromkeys(others, of_others)}

        monkeypatch.setattr(module, "advise", advise)
        return asked

    return give


@pytest.mark.parametrize("open_hands", [False, True])
@pytest.mark.parametrize("rules", NAMED_RULES)
def test_a_blunder_planted_in_a_won_endgame_is_the_only_mistake(rules, open_hands):
    start = next(each for each in endgames(rules) if {0, 1} <= set(true_scores(each).values()))
    scores = true_scores(start)
    game = played(start, [min(scores, key=scores.get)], open_hands)
    while not game.outcome:
        game.play(durak.choose_move(game.position).move)
    blunder, *rest = durak.review(game)
    assert (blunder.seat, blunder.move, blunder.cost, blunder.margin, blunder.exact) == (0, game.moves[0], 1, 0, True)
    assert (str(blunder.score), str(blunder.better_score), scores[str(blunder.better)]) == ("loses", "wins", 1)
    assert {(each.cost, each.exact, each.better) for each in rest} == {(0, True, None)}


def check_against_the_reference(game, monkeypatch):
    """A position that has occurred twice is entered among the reference's answers as a draw."""
    position, occurrences = game.start, Counter()
    monkeypatch.setattr(reference, "SETTLED", {})
    verdicts = durak.review(game)
    for move, verdict in zip(game.moves, verdicts, strict=True):
        occurrences[position] += not position.attacks
        if occurrences[position] == 2:
            reference.SETTLED = {to_reference(each): "draw" for each, count in occurrences.items() if count == 2}
        scores = true_scores(position)
        best = max(scores.values())
        assert (verdict.seat, verdict.move, verdict.exact) == (position.to_move, move, True)
        assert verdict.cost == best - scores[str(move)], game
        assert scores[str(verdict.better or move)] == best, game
        position = position.play(move)
    return verdicts


@pytest.mark.parametrize("rules", NAMED_RULES)
def test_every_cost_in_random_endgames_is_the_references(rules, monkeypatch):
    chance, costs = random.Random(1), set()
    for start, _ in zip(endgames(rules), range(12), strict=False):
        game = durak.Game(start)
        while not game.outcome:
            game.play(chance.choice(game.position.legal_moves()))
        costs |= {verdict.cost for verdict in check_against_the_reference(game, monkeypatch)}
    assert costs >= {0, 1}


def test_a_win_that_is_given_up_by_repetition(monkeypatch):
    game = played(durak.parse(CIRCLING, "perevodnoy"), f"8D, 8S, take, {CIRCLE}, {CIRCLE}")
    assert (game.outcome, game.position.outcome) == (durak.Outcome.DRAW, None)
    verdicts = check_against_the_reference(game, monkeypatch)
    assert [each.cost for each in verdicts[3:9]] != [each.cost for each in verdicts[9:]]


def test_a_position_is_seen_twice_only_while_it_can_come_again():
    game = played(durak.parse(CIRCLING, "perevodnoy"), "8D, 8S, take")
    start = game.position
    for move in CIRCLE.split(", "):
        assert not game.seen_twice
        game.play(move)
    assert game.seen_twice == {start}
    for move in ("6H", "8S", "done"):
        game.play(move)
    assert not game.seen_twice


def test_a_move_that_lets_the_loser_force_a_repetition_later(monkeypatch):
    game = played(durak.parse(CIRCLING, "perevodnoy"), f"8D, 8S, take, {CIRCLE}, 8C, transfer 8D, take, 8S")
    last = check_against_the_reference(game, monkeypatch)[-1]
    assert (last.cost, durak.solve(game.position).outcome.winner) == (0.5, last.seat)


def test_a_hidden_hand_move_is_judged_without_the_unseen_cards():
    hand, rest = HARD.hands[0], [*HARD.hands[1], *HARD.stock[:-1]]
    other = durak.Position(HARD.trump, [hand, rest[-6:]], [*rest[:-6], HARD.stock[-1]], HARD.rules)
    lead = HARD.legal_moves()[-1:]
    hidden, shown = ([durak.review(played(deal, lead, is_open)) for deal in (HARD, other)] for is_open in (False, True))
    assert hidden[0] == hidden[1]
    assert shown[0] != shown[1]
    assert not hidden[0][0].exact
    assert hidden[0][0].margin > 0


def test_a_hidden_hand_move_is_not_judged_by_a_proof_that_needs_the_stock():
    start = durak.parse("S | 6H 8D | 7D 9H | 6C 7C 7S")
    assert [durak.review(played(start, "6H", is_open))[0].exact for is_open in (False, True)] == [False, True]


def test_the_verdicts_are_values_and_the_same_for_any_number_of_jobs():
    game = played(durak.parse("S | 6H 8D | 7D 9H | 6C 7C 7S", "podkidnoy"), "6H, 9H, 7D")
    before, steps = game.copy(), []
    verdicts = durak.review(game, jobs=1, progress=lambda *step: steps.append(step))
    assert {durak.review(game, jobs=3)} == {pickle.loads(pickle.dumps(verdicts))}
    assert (game, steps) == (before, [(1, 3), (2, 3), (3, 3)])


@pytest.mark.parametrize(
    ("looks", "cost", "is_mistake"),
    [
        ([((0.6, 0.01), (0.5, 0.01))], 0, False),
        ([((0.5, 0.01), (0.52, 0.01))], 0.02, False),
        ([((0.3, 0.03), (0.6, 0.04)), ((0.4, 0.01), (0.6, 0.01))], 0.2, True),
        ([((0.3, 0.03), (0.6, 0.04)), ((0.5, 0.01), (0.5, 0.01))], 0, False),
        ([((0.4, 0.1), (0.5, 0.1))] * 2, 0.1, False),
        ([((0.47, 0.02), (0.5, 0.02)), ((0.47, 0.005), (0.5, 0.005))], 0.03, False),
        ([((0.7, 0.01), (1, 0))] * 2, 0.3, False),
        ([((0.2, 0.01), (1, 0))] * 2, 0.8, True),
    ],
    ids=["best", "close", "confirmed", "cleared", "within the noise", "slight", "may win too", "looks lost"],
)
def test_only_a_suspect_gets_a_second_look_and_only_a_clear_cost_is_a_mistake(advice, looks, cost, is_mistake):
    asked = advice(*looks)
    (verdict,) = durak.review(played(HARD, HARD.legal_moves()[:1]))
    assert (verdict.cost, verdict.better is not None, verdict.exact) == (pytest.approx(cost), is_mistake, False)
    assert len({seed for seed, _ in asked}) == len({work for _, work in asked}) == len(looks)


def test_a_forced_move_is_not_searched(advice):
    asked = advice()
    (verdict,) = durak.review(played(durak.parse("S | 6H | 7D 9H | 6C 7C 7S"), "6H"))
    assert (verdict, asked) == (durak.Verdict(0, durak.Move("6H"), cost=0, margin=0, exact=True, score=None), [])


def test_an_attacker_who_cannot_see_every_card_still_knows_of_a_repetition(monkeypatch):
    start = durak.parse("S | 6H 7H 8H 9H TH JH QH | 6D 6S 7D 8D 9D TD JD | AH AD AS", "perevodnoy")
    circle = "6H, transfer 6D, done, take, done, 6S, transfer 6D, done, take, done"
    game = played(start, f"{circle}, {circle}")
    assert game.outcome is durak.Outcome.DRAW
    game.undo()
    view = game.view(game.position.to_move)
    assert {str(move): str(score) for move, score in durak.advise(view, work=2000).items() if score.exact} == {
        "done": "draws"
    }
    for others, is_drawn in (0.9, False), (0.1, True):
        scores = [(move._number, others if move != "done" else 1 - others, 0.005) for move in view.legal_moves()]
        networks = SimpleNamespace(sampled_scores=lambda *_, scores=scores: scores)
        monkeypatch.setattr(players, "_loaded", lambda _, networks=networks: networks)
        assert (durak.Bot()(view, random.Random(1)) == "done") == is_drawn
        game.play("done")
        last = module._verdict(view, game.undo())
        assert (last.cost, last.better is None) == (pytest.approx(0 if is_drawn else 0.4), is_drawn)


@pytest.mark.parametrize("open_hands", [False, True])
def test_advice_and_the_computer_know_of_a_move_that_lets_the_rival_repeat(open_hands):
    moves = "6D, take, 6C, transfer 6H, take, 6D, transfer 6H, done, take, done, 6C, transfer 6H, take"
    game = played(durak.parse("C | TH 6D KD | 6H KH KC TS | 6C", "perevodnoy"), moves, open_hands)
    view, session = game.view(game.position.to_move), Playing(game)
    advice = durak.advise(view)
    assert (str(advice["6D"]), str(durak.advise(durak.View.of(game.position))["6D"])) == ("draws", "wins")
    best = max(estimate.score for estimate in advice.values())
    for move in durak.Bot()(view, random.Random(1)), session.best_choice().move:
        assert advice[move] == durak.Estimate(best, 0, exact=True)
    assert session.best_choice().outcome.winner == {1: view.seat, 0.5: None}[best]


def test_a_one_sided_review_judges_its_seat_as_the_whole_one_does():
    game, rng = durak.Game(durak.parse("S | 6H 8D 9C | 7D 9H 8C | 6C 7C 6D 7S", "podkidnoy")), random.Random(2)
    while not game.outcome:
        game.play(rng.choice(game.position.legal_moves()))
    whole = durak.review(game)
    for seat in 0, 1:
        mine = durak.review(durak.parse_game(game.text(seat=seat)))
        assert [each for each in mine if each.score] == [each for each in whole if each.score and each.seat == seat]
        assert {(each.score, each.exact) for each in mine if each.seat != seat} == {(None, False)}
        assert (mine.scores(seat), mine.scores(1 - seat)) == (whole.scores(seat), ())


def test_the_scores_by_bout_and_the_line_that_punishes_a_mistake():
    review = durak.review(played(durak.parse("C | AD 8D 7D RJ | JH TH KH |"), "7D, take, 8D, take, AD, take"))
    assert (review.scores(0), review.mistakes(0), review.mistakes(1)) == ((1.0, 0.0, 0.0), {1: 2}, {})
    punished = review.punishment(2)
    assert (punished.moves[2], punished.outcome) == ("8D", durak.Outcome.SECOND)
    assert pickle.loads(pickle.dumps(review)).scores(0) == review.scores(0)
    picture = ElementTree.fromstring(review._repr_svg_())
    assert len(picture.findall("{*}circle")) == 1
    assert "<svg" in durak.review(durak.Game(HARD)).svg()


def test_a_punishment_may_be_a_repetition():
    game = played(durak.parse(CIRCLING, "perevodnoy"), f"8D, 8S, take, {CIRCLE}, 8C, transfer 8D, take, 8S")
    punished = durak.review(game).punishment(len(game.moves) - 1)
    assert (punished.outcome, punished.moves[: len(game.moves)]) == (durak.Outcome.DRAW, game.moves)


def test_an_interruption_leaves_no_thread_behind():
    def interrupt(*_):
        raise KeyboardInterrupt

    threads = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        durak.review(played(durak.parse(CIRCLING, "perevodnoy"), "8D, 8S, take"), progress=interrupt)
    assert threading.active_count() == threads


def test_no_moves_and_wrong_arguments():
    assert durak.review(durak.Game(HARD)) == ()
    with pytest.raises(TypeError, match="expected a Game"):
        durak.review(HARD)
    with pytest.raises(ValueError, match="jobs must be"):
        durak.review(durak.Game(HARD), jobs=0)
