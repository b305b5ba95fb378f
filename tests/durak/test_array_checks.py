"""Any array is handled or refused, by its row. `make sanitize` runs these too."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as strategies

from pycards import IllegalMoveError, InputError, durak
from pycards.durak import arrays
from pycards.durak.arrays import BLOCK
from tests.durak.support import ALL_RULES, HARD, HOUSE_RULES, games

FUNCTIONS = {
    "decode": arrays.decode,
    "outcomes": arrays.outcomes,
    "to_move": arrays.to_move,
    "legal_moves": arrays.legal_moves,
    "planes": lambda states, rules: arrays.planes(states, rules, hidden=True),
    "play": lambda states, rules: arrays.play(states, first_moves(states, rules), rules),
    "step": lambda states, rules: np.hstack(arrays.step(states, first_moves(states, rules), rules)),
    "play_randomly": lambda states, rules: arrays.play_randomly(states, rules, seed=1),
    "solve": lambda states, rules: arrays.solve(states, rules, 1, memory_mb=1, node_limit=50),
    "analyse": lambda states, rules: arrays.analyse(states, rules, 1, memory_mb=1, node_limit=50),
}
each_function = pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)

BOUT = durak.parse("C | 6H 8C | 9H 9S | 7D KC | table 7H/8H 8S", "podkidnoy")


def first_moves(states, rules):
    try:
        return arrays.legal_moves(states, rules).argmax(1)
    except (InputError, TypeError):
        return np.zeros(np.shape(states)[:1], int)


def position_in(row, rules):
    """The row as docs/arrays.md explains it, or None if it is not a position."""
    cards = arrays.MOVES[:38]

    def at(*places):
        return [card.card for card, place in zip(cards, row, strict=False) if place in places]

    def pile(first):
        found = []
        while len(here := at(first + len(found))) == 1 and (first == 30 or len(found) < 6):
            found += here
        return found

    hands, stock, attacks, defences = [at(1, 3), at(2, 4)], pile(30)[::-1], pile(10), pile(20)
    trump, attacker, taking, adding = row[54:58]
    if sum(map(len, [at(0), *hands, stock, attacks, defences])) != 38 or any(row[38:54] + row[58:]):
        return None
    if trump not in range(4) or {attacker, taking, adding} - {0, 1}:
        return None
    bout = {"attacker": attacker, "attacks": attacks, "defences": defences, "taking": taking, "adding": adding}
    try:
        return durak.Position("HDCS"[trump], hands, stock, rules, **bout)
    except InputError:
        return None


@settings(max_examples=100)
@given(games(largest_hand=8), st.sampled_from([None] * 30 + ALL_RULES + HOUSE_RULES), st.randoms(use_true_random=True))
def test_a_changed_row_is_refused_unless_it_is_a_position(positions, rules, chance):
    rules = rules or positions[0].rules
    for row in arrays.encode(chance.choices(positions, k=12)).tolist():
        for _ in range(chance.randint(1, 3)):
            piled = [column for column in range(38) if row[column] >= 10] or [0]
            column = chance.choice([chance.choice(piled), chance.randrange(54, 58), chance.randrange(64)])
            nearby = row[chance.choice(piled)] + chance.randint(-1, 1)
            row[column] = chance.choice([chance.randint(-128, 128), chance.randrange(5), nearby])
        if position := position_in(row, rules):
            assert arrays.decode([row], rules) == [position]
            mask = arrays.legal_moves([row], rules)[0]
            assert tuple(np.compress(mask, range(76))) == tuple(map(arrays.MOVES.index, position.legal_moves()))
            for name in ("play", "play_randomly", "planes", "analyse"):
                FUNCTIONS[name]([row], rules)
        else:
            for name in ("decode", "play"):
                with pytest.raises(InputError, match=r"^row 0: "):
                    FUNCTIONS[name]([row], rules)


SHAPES = strategies.array_shapes(min_dims=0, min_side=0, max_side=3) | st.tuples(st.integers(0, 3), st.just(64))


@settings(max_examples=100)
@given(strategies.arrays(strategies.integer_dtypes() | strategies.scalar_dtypes(), SHAPES), st.sampled_from(ALL_RULES))
def test_any_array_is_handled_or_refused(states, rules):
    is_well_formed = states.shape[1:] == (64,) and (states.dtype.kind in "iu" or not states.size)
    is_valid = is_well_formed and all(position_in(row, rules) for row in states.tolist())
    for function in FUNCTIONS.values():
        if is_valid:
            assert len(function(states, rules)) == len(states)
        else:
            with pytest.raises((InputError, TypeError), match=r"^row \d: " if is_well_formed else "^states must"):
                function(states, rules)


@pytest.mark.parametrize("place", [1, 10, 20, 30])
@pytest.mark.parametrize("step", [0, 1])
@each_function
def test_the_whole_deck_in_one_pile(function, place, step):
    row = [place + step * card for card in range(38)] + [0] * 26
    if position_in(row, durak.DURNIUS):
        assert len(function([row], "durnius")) == 1
    else:
        with pytest.raises(InputError, match=r"^row 0: "):
            function([row], "durnius")


@each_function
def test_how_an_array_is_stored_does_not_matter(function):
    states = arrays.random_deals(5, 1, stock=2)
    frozen, unaligned = states.copy(), np.zeros(states.size * 8 + 1, np.uint8)[1:].view(np.int64).reshape(5, 64)
    frozen.flags.writeable, unaligned[:] = False, states
    forms = [frozen, unaligned, states.tolist(), states.astype(">i4"), states.astype(np.uint64)]
    forms += [np.asfortranarray(states), states[::-1, ::-1].copy()[::-1, ::-1], states.repeat(2, 1)[:, ::2]]
    for form in forms:
        assert np.array_equal(function(form, "durnius"), function(states, "durnius"))
        assert np.array_equal(form, arrays.random_deals(5, 1, stock=2))
    assert len(function(states[:0], "durnius")) == 0


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        (0, 257, "column 0 cannot hold 257"),
        (0, 7, "6H is in place 7, and there is no such place"),
        (0, -1, "6H is in place -1, and there is no such place"),
        (0, 33, "6H is in place 33, which is taken, or comes after an empty one"),
        (0, 68, "6H is in place 68, which is taken, or comes after an empty one"),
        (0, 127, "6H is in place 127, which is taken, or comes after an empty one"),
        (10, 30, "KC is in place 30, which is taken, or comes after an empty one"),
        (29, 10, "8S is in place 10, which is taken, or comes after an empty one"),
        (0, 12, "6H cannot be added: its rank is not on the table"),
        (36, 1, "RJ is a joker, and these rules have none"),
        (40, 1, "columns 38 to 53 are kept for a larger deck, and must be 0"),
        (54, 1, "the stock ends in KC, but its last card must be of the trump suit"),
        (54, 4, "the trump must be from 0 to 3"),
        (57, 1, "'adding' is for rules with transfers"),
    ],
)
@each_function
def test_an_error_names_the_row_and_the_cause(function, column, value, cause):
    states = arrays.encode([durak.parse("S | | 6H |", BOUT.rules)] * (BLOCK + 1) + [BOUT]).astype(int)
    states[-1, column] = value
    with pytest.raises(InputError) as caught:
        function(states, BOUT.rules)
    assert str(caught.value) == f"row {BLOCK + 1}: {cause}"


def test_a_bad_row_is_refused_before_any_search():
    states = arrays.encode([HARD] * (BLOCK + 1))
    states[-1, 54] = 9
    with pytest.raises(InputError, match=f"^row {BLOCK}: "):
        arrays.solve(states, HARD.rules)


@settings(max_examples=20)
@given(games(), st.randoms(use_true_random=True))
def test_an_illegal_action_is_refused_for_the_reason_that_position_gives(positions, chance):
    position = chance.choice(positions[:-1] or [BOUT])
    states = arrays.encode([position])
    for action in np.flatnonzero(~arrays.legal_moves(states, position.rules)):
        with pytest.raises(IllegalMoveError) as expected:
            position.play(arrays.MOVES[action])
        with pytest.raises(IllegalMoveError) as caught:
            arrays.play(states, [action], position.rules)
        assert str(caught.value) == f"row 0: {expected.value}"


@pytest.mark.parametrize("action", [-1, 76, 38 + 256, 38 - 256, 38 + 2**32, 38 + 2**63])
def test_an_action_does_not_wrap_round(action):
    actions = np.array([38] * BLOCK + [action], np.int64 if action < 0 else np.uint64)
    with pytest.raises(IllegalMoveError, match=f"^row {BLOCK}: the action is not the number of a move"):
        arrays.play(arrays.encode([BOUT] * len(actions)), actions, BOUT.rules)


@pytest.mark.parametrize("action", [-128, -1, 76, 127])
def test_an_action_of_one_byte_is_checked_too(action):
    actions = np.array([38, 38, action], np.int8)[::2]
    with pytest.raises(IllegalMoveError, match=r"^row 1: the action is not the number of a move"):
        arrays.play(arrays.encode([BOUT, BOUT]), actions, BOUT.rules)


ROWS = arrays.encode([BOUT, BOUT])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: arrays.play(ROWS, [38], BOUT.rules), InputError, r"shape \(2,\), one for each row"),
        (lambda: arrays.play(ROWS, [38.0, 38.0], BOUT.rules), TypeError, "actions must be an array of integers"),
        (lambda: arrays.outcomes(ROWS[0], BOUT.rules), InputError, "for one row"),
        (lambda: arrays.outcomes([[0] * 64, [0]], BOUT.rules), InputError, "differ in length"),
        (lambda: arrays.outcomes(np.ma.masked_equal(ROWS, 1), BOUT.rules), TypeError, "no masked values"),
        (lambda: arrays.outcomes(ROWS[:0], None), TypeError, "rules must be"),
        (lambda: arrays.solve(ROWS, BOUT.rules, jobs=0), ValueError, "jobs must be"),
        (lambda: arrays.planes(ROWS, BOUT.rules, [0, 256]), InputError, "^row 1: the seat must be 0 or 1, not 256"),
        (lambda: arrays.play_randomly(ROWS, BOUT.rules, -1), ValueError, "moves must be 0 or more"),
        (lambda: arrays.play_randomly(ROWS, BOUT.rules, np.array([1, 2])), TypeError, "moves"),
        (lambda: arrays.random_moves(np.ones((2, 76))), TypeError, "array of bool"),
        (lambda: arrays.random_moves(np.ones((2, 75), bool)), InputError, r"shape \(n, 76\)"),
        (lambda: arrays.encode([BOUT, str(BOUT)]), TypeError, "^row 1: expected a Position"),
        (lambda: arrays.encode([BOUT, durak.parse("S | | 6H |")]), InputError, "^row 1: its rules are durnius"),
        (lambda: arrays.view_planes([BOUT]), TypeError, "expected a View"),
    ],
)
def test_other_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
