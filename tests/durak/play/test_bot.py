"""The computer with hidden hands, and its advice. Its strength is measured in bench/."""

import pickle
import random
import signal
import threading
import zlib
from pathlib import Path

import pytest
from hypothesis import assume, given

from pycards import IllegalMoveError, _durak, durak
from pycards.durak import kernel
from pycards.durak.kernel import Networks, Viewpoint
from pycards.durak.play import players as weights
from pycards.durak.position import game_of
from pycards.durak.view import places_in, viewpoint_of
from tests.durak.support import ALL_RULES, HOUSE_RULES, positions, true_outcome

NAMED = ["durnius", "podkidnoy", "perevodnoy"]
LITTLE_WORK = 2_000


def games_in_play(rules, seed, every=9):
    """The same game at several of its turns."""
    game, rng = durak.Game(next(durak.random_deals(1, seed, rules))), random.Random(seed)
    while not game.outcome:
        if len(game.moves) % every == seed % every:
            yield game
        game.play(durak.Bot("medium")(game.view(game.position.to_move), rng))


def points(outcome, seat):
    return {seat: 1.0, None: 0.5}.get(outcome.winner, 0.0)


@pytest.mark.parametrize("level", durak.Bot.LEVELS)
def test_a_move_depends_on_nothing_but_what_the_seat_saw_and_the_seed(level):
    views = [game.view(game.position.to_move) for game in games_in_play("podkidnoy", seed=1)]
    in_the_game = [durak.Bot(level)(view, random.Random(1)) for view in views]
    retyped = [durak.parse_game(str(durak.Game(view))).view(view.seat) for view in reversed(views)]
    assert [durak.Bot(level)(view, random.Random(1)) for view in retyped] == in_the_game[::-1]
    assert in_the_game != [view.legal_moves()[0] for view in views]


@pytest.mark.parametrize("rules", NAMED)
def test_where_the_unseen_cards_lie_makes_no_difference_even_to_the_kernel(rules):
    networks = weights.networks_for(durak.Rules.named(rules))
    for game in games_in_play(rules, seed=2):
        view = game.view(game.position.to_move)
        truth = Viewpoint(
            game_of(game.position), view.seat, places_in(view), view._past.memory if view.history else None
        )
        guess = viewpoint_of(view)
        assert networks.sampled_scores(truth, 5, LITTLE_WORK) == networks.sampled_scores(guess, 5, LITTLE_WORK)
        assert networks.policy_move(truth, 5, 2) == networks.policy_move(guess, 5, 2)


@pytest.mark.skipif(durak.KERNEL == "portable", reason="it compares the other build with this one")
@pytest.mark.parametrize("rules", NAMED)
def test_both_builds_find_the_same_scores_to_the_last_bit(rules):
    steps = zlib.decompress((Path(weights.__file__).with_name("networks") / f"{rules}.bin").read_bytes())

    def scores(build, game):
        state, networks = build.Game.create(*game_of(game.start).arguments()), build.Networks(steps)
        memory, view = build.Memory.of(state, b""), game.view(game.position.to_move)
        for move in game.moves:
            state, memory = state.play(move._number), memory.after(state, move._number)
        viewpoint = build.Viewpoint(state, view.seat, places_in(view), memory)
        sampled, inferred = networks.sampled_scores(viewpoint, 1, LITTLE_WORK), networks.inferred(viewpoint, 1, 0.5)
        return sampled, inferred, networks.foreseen_scores(state, 1e9, 500, True)

    for game in games_in_play(rules, seed=3):
        assert scores(kernel, game) == scores(_durak, game)


@pytest.mark.parametrize("rules", ALL_RULES + HOUSE_RULES, ids=str)
def test_it_plays_and_advises_under_every_rule_set(rules):
    for game in games_in_play(rules, seed=4):
        view = game.view(game.position.to_move)
        advice = durak.advise(view, work=LITTLE_WORK)
        assert sorted(map(str, advice)) == sorted(map(str, view.legal_moves()))
        scores = [estimate.score for estimate in advice.values()]
        assert scores == sorted(scores, reverse=True)
        for estimate in advice.values():
            assert 0 <= estimate.score <= 1
            assert estimate.exact == (estimate.margin == 0) == (not str(estimate).startswith("about"))
            assert not (estimate.exact and view.unseen)


@given(positions())
def test_advice_is_exact_once_both_hands_are_known(position):
    assume(position.outcome is None)
    assert durak.advise(durak.View.of(position)) == {
        move: durak.Estimate(points(true_outcome(position.play(move)), position.to_move), 0, exact=True)
        for move in position.legal_moves()
    }


@pytest.mark.parametrize("rules", NAMED)
def test_once_counting_shows_both_hands_it_wins_every_won_game(rules):
    rng, won = random.Random(1), 0
    for deal in durak.random_deals(25, 7, rules, stock=1):
        if (winner := durak.solve(deal).outcome.winner) is not None:
            game = durak.Game(deal)
            while not game.outcome:
                seat = game.position.to_move
                game.play(durak.Bot("hard" if seat == winner else "medium")(game.view(seat), rng))
            assert game.outcome.winner == winner
            won += 1
    assert won > 15


def test_setting_a_trap_never_gives_up_a_draw():
    deals = durak.random_deals(300, 7, "podkidnoy", stock=0)
    drawn = [deal for deal in deals if durak.solve(deal).outcome is durak.Outcome.DRAW]
    assert len(drawn) > 5
    for deal in drawn:
        move = durak.Bot()(durak.Game(deal).view(0), random.Random(1))
        assert durak.solve(deal.play(move)).outcome is durak.Outcome.DRAW


@pytest.mark.parametrize("rules", ["durnius", "podkidnoy"])
def test_looking_ahead_to_the_end_finds_the_true_scores(rules):
    for deal in durak.random_deals(40, 8, rules, stock=1):
        position = durak.Position(deal.trump, [hand[:3] for hand in deal.hands], deal.stock, rules)
        networks, game = weights.networks_for(position.rules), game_of(position)
        truth = [points(true_outcome(position.play(move)), 0) for move in position.legal_moves()]
        _, scores = networks.foreseen_scores(game, 1e9, 10**9, True)
        assert [score for _, score, _ in sorted(scores)] == truth
        best, _, _ = networks.foreseen_scores(game, 1e9, 10**9, False)[1][0]
        assert truth[game.legal_moves().index(best)] == max(truth)


def test_a_play_out_that_empties_the_stock_ends_in_a_proof():
    """Once he takes, the attacker draws the rest of the stock, so which cards he held before changes nothing."""
    for deal in durak.random_deals(20, 9, "durnius refill=every-bout may-take=yes", stock=2):
        lead = deal.hands[0][0]
        game = durak.Game(durak.Position(deal.trump, [deal.hands[0][:3], deal.hands[1]], deal.stock, deal.rules))
        game.play(lead)
        estimate = durak.advise(game.view(1), work=LITTLE_WORK)[durak.Move("take")]
        assert estimate.score == points(durak.solve(game.position.play("take")).outcome, 1)
        assert not estimate.exact


@pytest.mark.parametrize("rules", [*NAMED, "durnius refill=every-bout may-take=yes jokers=no"])
def test_the_deals_that_share_a_table_are_each_solved_rightly(rules):
    """One card is face down, so a move that ends the bout with a draw leads to one of just a few endgames."""
    checked, rng = 0, random.Random(9)
    for number, deal in enumerate(durak.random_deals(150, 9, rules, stock=2)):
        hands = (deal.hands[0], deal.hands[1][:5]) if number % 2 else (deal.hands[0][:3], deal.hands[1][:1])
        game = durak.Game(durak.Position(deal.trump, hands, deal.stock, deal.rules))
        while not game.outcome and len(game.position.stock) == 2 and len(game.moves) < 4:
            view = game.view(game.position.to_move)
            deals = {view.sample(rng) for _ in range(60)}
            for move, estimate in durak.advise(view, work=LITTLE_WORK).items():
                after = [position.play(move) for position in deals]
                if any(position.attacks or len(position.stock) == 2 for position in after):
                    continue
                outcomes = [durak.solve(position, node_limit=1000).outcome for position in after]
                if durak.Outcome.UNKNOWN not in outcomes:  # a harder one is left to the value network
                    scores = [points(outcome, view.seat) for outcome in outcomes]
                    assert min(scores) <= estimate.score <= max(scores)
                    checked += 1
            game.play(rng.choice(view.legal_moves()))
    assert checked > 20


@pytest.mark.parametrize("stock", ["", "6C", "? ? ? 6C"])
def test_advice_on_a_view_without_its_discards_does_not_depend_on_the_names_of_the_suits(stock):
    views = [durak.parse_view(f"C | {hand} | ? ? ? | {stock}", "podkidnoy") for hand in ("7H 9D TS", "7S 9D TH")]
    first, second = (durak.advise(view, work=100_000)[durak.Move("9D")] for view in views)
    assert not first.exact
    assert abs(first.score - second.score) < first.margin + second.margin
    for level in durak.Bot.LEVELS:
        assert durak.Bot(level)(views[0], random.Random(1)) in views[0].legal_moves()


def test_ctrl_c_stops_long_advice():
    view = durak.Game(next(durak.random_deals(1, 1, "podkidnoy"))).view(0)
    durak.advise(view, work=1)
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        durak.advise(view, work=10**15)


def test_advice_is_repeatable_and_more_work_narrows_it():
    view = durak.Game(next(durak.random_deals(1, 1, "podkidnoy"))).view(0)
    work = 30_000  # one round of deals, which is the least that it does
    quick, careful = durak.advise(view, work=work), durak.advise(view, work=30 * work)
    assert quick == durak.advise(view, work=work) != durak.advise(view, seed=1, work=work)
    assert all(careful[move].margin < quick[move].margin / 2 for move in quick)


@pytest.mark.parametrize("rules", NAMED)
def test_the_stored_networks_fit_the_features(rules):
    """Weights that were trained on other features would play no better than chance."""
    assert durak.match(durak.Bot("medium"), durak.lowest_card, 40, rules, seed=1, jobs=1).score > 0.6


@pytest.mark.parametrize("rules", NAMED)
def test_the_easy_level_beats_with_its_cheapest_card_and_leads_no_trump_while_it_has_another(rules):
    for seed in range(6):
        for game in games_in_play(rules, seed, every=1):
            view = game.view(game.position.to_move)
            move = durak.Bot("easy")(view, random.Random(seed))
            alike = [each for each in view.legal_moves() if each.card and each.is_transfer == move.is_transfer]
            cheapest = min(alike, key=lambda each: weights.worth(each, view.trump), default=None)
            if move.card and view.seat != view.attacker and move.card.rank:
                assert weights.worth(move, view.trump) == weights.worth(cheapest, view.trump), view
            elif not view.attacks:
                assert move.card.suit != view.trump or cheapest.card.suit == view.trump, view


def test_the_kernel_refuses_a_viewpoint_that_no_hand_fits():
    game = game_of(durak.parse("S | 6H | 7H 8H | 9H 6S"))
    for places in {1: 1, 2: 1, 3: 0}, {0: 2, 1: 2, 2: 2}, {1: 2, 2: 2, 38: 2}:
        with pytest.raises(kernel.Refusal):
            Viewpoint(game, 0, places, None)
    with pytest.raises(kernel.Refusal, match="no move"):
        weights.networks_for(durak.DURNIUS).policy_move(Viewpoint(game, 1, {}, None), 1, 1)


def test_networks_of_another_size_are_refused():
    with pytest.raises(ValueError, match="bytes of weights, not 8"):
        Networks(bytes(8))


def test_a_bot_is_a_value_with_a_level():
    assert durak.Bot() == durak.Bot("hard") == durak.Bot(level=3) == pickle.loads(pickle.dumps(durak.Bot()))
    assert len({durak.Bot(level) for level in (*durak.Bot.LEVELS, 1, 2, 3)}) == 3
    for level in ("expert", 0, 4, None, []):
        with pytest.raises(ValueError, match="level must be easy, medium, hard or 1 to 3"):
            durak.Bot(level)


@pytest.mark.parametrize("ask", [durak.advise, lambda view: durak.Bot()(view, random.Random(1))], ids=["advise", "Bot"])
def test_it_needs_a_view_with_a_move_to_make(ask):
    position = durak.parse("S | 6H | 7H |")
    with pytest.raises(TypeError, match="expected a View"):
        ask(position)
    for view in (durak.View.of(position, seat=1), durak.View.of(durak.parse("S | | 7H |"))):
        with pytest.raises(IllegalMoveError, match="the seat has no move"):
            ask(view)


def test_work_must_be_positive():
    with pytest.raises(ValueError, match="work must be a positive number"):
        durak.advise(durak.View.of(durak.parse("S | 6H | 7H |")), work=0)
