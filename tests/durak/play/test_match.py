"""The simple players, and matches."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from pycards import IllegalMoveError, durak
from pycards.durak.play.match import with_deal

LOWEST, RANDOM = durak.lowest_card, durak.random_move


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("H | 6H 7S 7D 8C | ? |", "7D"),
        ("H | ? | 6H RJ AS | | table 7S", "AS"),
        ("H | ? | AH RJ | | table 7S", "AH"),
        ("H | ? | RJ | | table 7S", "RJ"),
        ("H | ? | 6S | | table 7S", "take"),
        ("H | 7H | ? | | table 7S/8S", "7H"),
        ("H | ? ? | 7D 8S | | table 7S", "transfer 7D"),
    ],
)
def test_the_lowest_card(line, move):
    assert LOWEST(durak.parse_view(line, "perevodnoy jokers=yes"), random.Random()) == move


@pytest.mark.parametrize("player", [LOWEST, RANDOM])
def test_a_player_out_of_turn_says_so(player):
    with pytest.raises(IllegalMoveError, match="no move"):
        player(durak.parse_view("H | ? | 6S |"), random.Random())


def test_a_seed_gives_one_result_however_it_is_run():
    def run(seed=1, **options):
        return durak.match(lambda view, rng: rng.choice(view.legal_moves()[:2]), RANDOM, 20, "durnius", seed, **options)

    so_far = []
    result = run(jobs=1, progress=so_far.append)
    with ThreadPoolExecutor(2) as pool:
        assert run(jobs=2) == run(jobs=1, executor=pool) == result != run(seed=2)
    assert [each.games for each in so_far] == list(range(2, 41, 2))


def test_each_deal_is_played_from_both_seats():
    # The leader wins the first and draws the second. The third he wins by leading the ace, and loses by the six.
    deals = [durak.parse(line, "podkidnoy") for line in ("S | AH | 6H |", "S | 6H | AH |", "S | 6H AH | 7H |")]
    result = durak.match(LOWEST, lambda view, rng: max(view.legal_moves(), key=lambda move: move == "AH"), iter(deals))
    assert result == durak.MatchResult(wins=1, draws=2, losses=3, by_deal=(1, 0, 2, 0, 0))
    assert durak.match(RANDOM, RANDOM, 5, "perevodnoy deck=24").by_deal == (0, 0, 5, 0, 0)


@pytest.mark.parametrize("open_hands", [False, True])
def test_a_player_sees_the_deal_only_with_open_hands(open_hands):
    views = []
    durak.match(lambda *turn: views.append(turn[0]) or LOWEST(*turn), LOWEST, 1, seed=3, open_hands=open_hands)
    assert views[0].position == (next(durak.random_deals(1, 3)) if open_hands else None)


def test_the_interval_is_never_certain():
    # The Agresti-Coull interval of 10 successes in 10.
    assert durak.MatchResult(20, 0, 0, (0, 0, 0, 0, 10)).interval == pytest.approx((0.679, 1), abs=0.001)
    assert durak.MatchResult(0, 0, 2, (1, 0, 0, 0, 0)).interval == pytest.approx((0, 0.833), abs=0.001)
    assert str(durak.MatchResult(10, 0, 10, (0, 0, 10, 0, 0))) == (
        "50.0% (95% interval 36.1% to 63.9%) in 20 games: 10 won, 0 drawn, 10 lost"
    )


@pytest.mark.parametrize(("strength", "deals"), [(0.5, 5), (0.8, 30), (0.97, 30)])
def test_the_interval_covers_the_true_score_though_a_deal_decides_both_games(strength, deals):
    chance, covered = random.Random(1), 0
    for _ in range(300):
        result = durak.MatchResult()
        for _ in range(deals):
            result = with_deal(result, [2 * (chance.random() < strength)] * 2)
        covered += result.interval[0] <= strength <= result.interval[1]
    assert covered >= 0.92 * 300


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("answer", "error", "cause"),
    [
        (lambda: 1 / 0, RuntimeError, r"raised ZeroDivisionError: division by zero \(.*test_match.py:\d+\)"),
        (lambda: "done", IllegalMoveError, "returned 'done': the defender must beat or take"),
        (lambda: None, IllegalMoveError, "returned None: that is not a move"),
    ],
)
def test_a_faulty_player_is_named_with_its_view(answer, error, cause, jobs):
    def careless(view, rng):
        return answer()

    with pytest.raises(
        error, match=rf"the second player, careless, given the view '. \| \? .*' under durnius, {cause}"
    ):
        durak.match(LOWEST, careless, 10**6, seed=1, jobs=jobs)


def test_every_public_name_is_there_though_some_are_imported_late():
    assert set(durak.__all__) <= {name for name in dir(durak) if hasattr(durak, name)}
    assert not hasattr(durak, "Tournament")


def test_wrong_arguments():
    with pytest.raises(ValueError, match="at least one deal"):
        durak.match(LOWEST, LOWEST, 0)
    with pytest.raises(ValueError, match="the match is under podkidnoy, but a deal is under durnius"):
        durak.match(LOWEST, LOWEST, durak.random_deals(1), "podkidnoy")
    with pytest.raises(TypeError, match="a player is a function"):
        durak.match("lowest", LOWEST, 1)
    with pytest.raises(TypeError, match="expected a Position"):
        durak.match(LOWEST, LOWEST, ["S | 6H | 7H |"])


def test_only_the_packages_players_run_side_by_side_unasked(monkeypatch):
    monkeypatch.setattr("pycards.durak.resources.usable_cores", lambda: 4)
    threads = set()

    def mine(view, rng):
        threads.add(threading.current_thread())
        return LOWEST(view, rng)

    durak.match(durak.Bot("easy"), mine, 8, seed=1)
    assert threads == {threading.current_thread()}

    monkeypatch.setattr(durak.Bot, "__call__", lambda bot, view, rng: mine(view, rng))
    durak.match(durak.Bot("easy"), RANDOM, 8, seed=1)
    assert len(threads) > 1
