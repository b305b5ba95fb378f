"""Arrays agree with `Position`, `Game` and the reference."""

import itertools
import random
import signal
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pycards import durak
from pycards.durak import arrays
from pycards.durak.arrays import BLOCK
from pycards.durak.rules import _CHOICES, full_stock
from tests.durak.support import ALL_RULES, HARD, answer_set, games, to_reference
from tests.reference import durak as reference

NUMBERS = {"1": 0, "2": 1, "draw": 2, "unknown": 3, None: 3}
NAMED = [durak.DURNIUS, durak.PODKIDNOY, durak.PEREVODNOY]


def every_rule_set():
    for values in itertools.product(*_CHOICES.values()):
        try:
            yield durak.Rules(**dict(zip(_CHOICES, values, strict=True)))
        except ValueError:
            continue


def moves_in(mask):
    return tuple(arrays.MOVES[move] for move in np.flatnonzero(mask))


def played(start, chance):
    """A random game, its row before each move and at the end, and both seats' views of each."""
    game, rows, views = durak.Game(start), [arrays.encode([start])], []
    while True:
        views.append((game.view(0), game.view(1)))
        if game.outcome:
            return game, np.concatenate(rows), views
        game.play(chance.choice(game.position.legal_moves()))
        rows.append(arrays.play(rows[-1], [arrays.MOVES.index(game.moves[-1])], start.rules))


def test_the_layout_is_a_promise():
    position = durak.parse("C | 6H 8C | 9H BJ | 7D KC | table 7H/8H 8S | attacker 2", "podkidnoy jokers=yes")
    places = {0: 1, 20: 1, 3: 2, 37: 2, 10: 31, 25: 30, 1: 10, 2: 20, 29: 11, 54: 2, 55: 1}
    states = arrays.encode([position])
    assert (states.dtype, states.tolist()) == (np.int8, [[places.get(column, 0) for column in range(64)]])
    taken = arrays.play(states, [38], position.rules)
    places |= {1: 3, 2: 3, 29: 3, 10: 2, 25: 4}
    assert taken.tolist() == [[places.get(column, 0) for column in range(64)]]
    assert [str(arrays.MOVES[number]) for number in (0, 8, 9, 35, 36, 37, 38, 39, 40, 75)] == [
        *("6H", "AH", "6D", "AS", "RJ", "BJ", "take", "done", "transfer 6H", "transfer AS")
    ]


@pytest.mark.parametrize("rules", list(every_rule_set()), ids=str)
def test_whole_games_match_position(rules):
    rng, positions = np.random.default_rng(1), list(durak.random_deals(3, 1, rules))
    states = arrays.random_deals(3, 1, rules)
    while not all(position.outcome for position in positions):
        mask = arrays.legal_moves(states, rules)
        assert list(map(moves_in, mask)) == [position.legal_moves() for position in positions]
        actions = arrays.random_moves(mask, rng)
        stepped, next_mask = arrays.step(states, actions, rules)
        states = arrays.play(states, actions, rules)
        assert np.array_equal(stepped, states)
        assert np.array_equal(next_mask, arrays.legal_moves(states, rules))
        positions = [p if p.outcome else p.play(arrays.MOVES[a]) for p, a in zip(positions, actions, strict=True)]
        assert arrays.decode(states, rules) == positions
    assert arrays.outcomes(states, rules).tolist() == [NUMBERS[position.outcome] for position in positions]


@given(games(largest_hand=8))
def test_small_games_match_the_reference(positions):
    rules, states = positions[0].rules, arrays.encode(positions)
    truths = list(map(to_reference, positions))
    assert arrays.decode(states, rules) == positions
    assert arrays.outcomes(states, rules).tolist() == [NUMBERS[reference.outcome(truth)] for truth in truths]
    assert arrays.to_move(states, rules).tolist() == list(map(reference.to_move, truths))
    mask = arrays.legal_moves(states, rules)
    assert [set(moves_in(row)) for row in mask[:-1]] == [set(reference.moves(truth)) for truth in truths[:-1]]
    rows, actions = np.nonzero(mask)
    after = arrays.decode(arrays.play(states[rows], actions, rules), rules)
    expected = [reference.play(truths[row], str(arrays.MOVES[a])) for row, a in zip(rows, actions, strict=True)]
    assert list(map(to_reference, after)) == expected


@pytest.mark.parametrize("rules", [*NAMED, durak.Rules.named("podkidnoy deck=24")], ids=str)
def test_deals_are_those_of_the_seed(rules):
    for count, seed, stock in [(BLOCK + 9, 1, None), (50, -1, 0), (50, 2**70, 1), (50, 0, 5), (0, 1, None)]:
        expected = arrays.encode(durak.random_deals(count, seed, rules, stock))
        assert np.array_equal(arrays.random_deals(count, seed, rules, stock), expected)
    assert not np.array_equal(arrays.random_deals(5, rules=rules), arrays.random_deals(5, rules=rules))
    with pytest.raises(ValueError, match="stock must be from 0"):
        arrays.random_deals(1, 1, rules, full_stock(rules) + 1)


def test_a_finished_game_stays_as_it_is():
    states = arrays.encode([durak.parse("S | | 6H |")] * 4)
    assert np.array_equal(arrays.play(states, [0, 38, -1, 1000], "durnius"), states)
    assert not arrays.legal_moves(states, "durnius").any()


@pytest.mark.parametrize("rules", NAMED, ids=str)
def test_random_play_makes_a_legal_move_evenly(rules):
    for start in arrays.play_randomly(arrays.random_deals(12, 1, rules), rules, 9, seed=1):
        moves = np.flatnonzero(arrays.legal_moves([start], rules))
        children = arrays.play([start] * len(moves), moves, rules)
        reached = arrays.play_randomly(np.tile(start, (1000, 1)), rules, 1, seed=2)
        counts = (reached[:, None] == children).all(2).sum(0)
        assert counts.sum() == 1000
        assert abs(counts - 1000 / len(moves)).max() < 60


@pytest.mark.parametrize("rules", NAMED, ids=str)
def test_random_play_of_several_moves_reaches_the_rows_that_play_does(rules):
    every = start = arrays.encode([durak.parse("S | 6H 7D | 6D 7H | 8H 7S", rules)])
    for moves in range(7):
        reached = arrays.play_randomly(start.repeat(4000, 0), rules, moves, seed=1)
        assert set(map(bytes, reached)) == set(map(bytes, every))
        mask = arrays.legal_moves(every, rules)
        rows, actions = np.nonzero(mask)
        every = np.concatenate([arrays.play(every[rows], actions, rules), every[~mask.any(1)]])
    ends = arrays.play_randomly(start.repeat(50, 0), rules, seed=1)
    assert 3 not in arrays.outcomes(ends, rules)
    assert np.array_equal(arrays.play_randomly(start.repeat(50, 0), rules, 10**30, seed=1), ends)


def test_random_moves_are_even_and_seeded():
    mask = np.zeros((6000, 76), bool)
    mask[1:, [0, 28, 47, 48, 63, 75]] = True
    actions = arrays.random_moves(mask, 1)
    moves, counts = np.unique(actions[1:], return_counts=True)
    assert (actions[0], moves.tolist()) == (-1, [0, 28, 47, 48, 63, 75])
    assert abs(counts - 1000).max() < 120
    assert np.array_equal(arrays.random_moves(mask, 1), actions)
    assert arrays.random_moves(np.eye(76, dtype=bool)).tolist() == list(range(76))


@pytest.mark.parametrize("name", ["durnius-small.draw", "podkidnoy-small", "perevodnoy-cycles"])
def test_known_answers(name):
    positions, answers = zip(*answer_set(name)[:300], strict=True)
    found = arrays.solve(arrays.encode(positions), positions[0].rules, jobs=2, memory_mb=16)
    assert (found.dtype, found.tolist()) == (np.int8, [NUMBERS[answer] for answer in answers])


def test_answers_keep_their_order_across_blocks():
    states = arrays.random_deals(7, 3, stock=0)
    answers = [NUMBERS[durak.solve(position).outcome] for position in arrays.decode(states, "durnius")]
    assert set(answers) == {0, 1}
    assert arrays.solve(np.tile(states, (BLOCK, 1)), "durnius", jobs=3, memory_mb=16).tolist() == answers * BLOCK


@settings(max_examples=40)
@given(games())
def test_analyse_matches_that_of_a_position(positions):
    found = arrays.analyse(arrays.encode(positions), positions[0].rules, jobs=1, memory_mb=1)
    for position, row in zip(positions, found.tolist(), strict=True):
        outcomes = durak.analyse(position)
        assert row == [NUMBERS[outcomes[move]] if move in outcomes else -1 for move in arrays.MOVES]


@pytest.mark.parametrize("limit", [{"node_limit": 100}, {"time_limit": 0}], ids=str)
def test_past_a_limit_the_answer_is_unknown(limit):
    states = arrays.encode([HARD])
    assert arrays.solve(states, HARD.rules, **limit).tolist() == [3]
    expected = np.where(arrays.legal_moves(states, HARD.rules), 3, -1)
    assert np.array_equal(arrays.analyse(states, HARD.rules, **limit), expected)


def test_ctrl_c_stops_every_thread():
    threads = set(threading.enumerate())
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    states = arrays.encode([HARD] * 10)
    with pytest.raises(KeyboardInterrupt):
        timer.start() or arrays.solve(states, HARD.rules, jobs=2)
    timer.join()
    assert not [thread for thread in set(threading.enumerate()) - threads if thread.name == "pycards-solver"]


def expected_planes(view):
    beaten = len(view.defences)
    cards = {
        "hand": dict.fromkeys(view.hand, 1),
        "rival": dict.fromkeys(view.seen, 1),
        "stock": {card: depth for depth, card in enumerate(view.stock, 1) if card},
        "unseen": dict.fromkeys(view.unseen, 1),
        "discarded": dict.fromkeys(view.discarded, 1),
        "unbeaten": {card: turn for turn, card in enumerate(view.attacks[beaten:], 1)},
        "beaten": dict.fromkeys(view.attacks[:beaten], 1),
        "defences": dict.fromkeys(view.defences, 1),
        "trumps": {rank + view.trump: 1 for rank in reference.RANKS},
    }
    numbers = [view.rival_size, view.stock_size, view.attacker == view.seat, view.taking, view.adding]
    assert (*cards, "rival_size", "stock_size", "attacking", "taking", "adding") == arrays.PLANES
    by_card = [[plane.get(card, 0) for card in arrays.MOVES[:38]] for plane in cards.values()]
    return by_card + [[int(number)] * 38 for number in numbers]


@pytest.mark.parametrize("rules", [*NAMED, "podkidnoy deck=24", "perevodnoy jokers=yes refill=when-empty"], ids=str)
@pytest.mark.parametrize("stock", [None, 2, 3])
def test_planes_hold_what_a_seat_knows(rules, stock):
    (start,) = durak.random_deals(1, 5, rules, stock)
    _, states, views = played(start, random.Random(1))
    for seat in (0, 1):
        hidden = [pair[seat] for pair in views]
        shown = [durak.View.of(position, seat) for position in arrays.decode(states, rules)]
        for is_hidden, seen in [(True, hidden), (False, shown)]:
            expected = list(map(expected_planes, seen))
            assert arrays.planes(states, rules, seat, hidden=is_hidden).tolist() == expected
            assert arrays.view_planes(seen).tolist() == expected
    movers = [pair[pair[0].to_move] for pair in views]
    assert np.array_equal(arrays.planes(states, rules, hidden=True), arrays.view_planes(movers))


def test_planes_of_a_typed_view_that_leaves_out_discards():
    view = durak.parse_view("C | 6H 8H TC AS | KC ? ? ? ? | ? ? ? 7C | discarded 6S 7S 9D JD", "podkidnoy")
    assert arrays.view_planes([view]).tolist() == [expected_planes(view)]


@settings(max_examples=30)
@given(st.sampled_from(ALL_RULES), st.integers(0, 2**32), st.integers(0, 40))
def test_hidden_planes_depend_on_no_unseen_card(rules, seed, moves):
    rng = np.random.default_rng(seed)
    states = arrays.play_randomly(arrays.random_deals(20, seed, rules), rules, moves, rng)
    states = states[states[:, 56] == 0]  # a defender who had to take is known to lack some cards
    for seat in (0, 1):
        shuffled = states.copy()
        for places in shuffled[:, :38]:
            unseen = (places == 2 - seat) | (places > 30)
            places[unseen] = rng.permutation(places[unseen])
        shuffled[:, 57] = states[:, 57] = 0  # and one who is adding, to hold one
        before, after = (arrays.planes(rows, rules, seat, hidden=True) for rows in (states, shuffled))
        assert np.array_equal(before, after)
        is_same = (arrays.planes(states, rules, seat) == arrays.planes(shuffled, rules, seat)).all((1, 2))
        assert np.array_equal(is_same, (states == shuffled).all(1))
