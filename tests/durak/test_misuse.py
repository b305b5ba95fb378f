"""Arbitrary bytes, near-valid text, and wrong types, ranges and pickles get an error, never a crash."""

import contextlib
import io
import math
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pycards import InputError, durak
from pycards.durak.cards import CARDS, SUITS
from pycards.durak.kernel import Game, Refusal, Solver
from pycards.durak.rules import switches
from tests.durak.support import ALL_RULES, games

EXAMPLE = durak.parse("C | 6H 8H TC | 6S RJ KC | KH 7C")
PIECES = ["|", " ", "\n", "/", "#", "6H", "KS", "RJ", "7B", "♥", "table", "taking", "attacker 2", "\0", "{}", "\ud800"]
ODDITIES = st.one_of(
    st.none(),
    st.integers(),
    st.floats(),
    st.text(max_size=4),
    st.binary(max_size=4),
    st.lists(st.sampled_from([0, "6H", "7S 8S", None]), max_size=3),
    st.sampled_from([2**64, -(2**64), 10**400, object(), EXAMPLE, durak.PODKIDNOY]),
)


@st.composite
def near_valid_texts(draw):
    deal = next(durak.random_deals(1, draw(st.integers(0, 9))))
    text = draw(st.sampled_from([deal.text("judge"), *map(str, draw(games()))]))
    for _ in range(draw(st.integers(0, 3))):
        place = draw(st.integers(0, len(text)))
        text = text[:place] + draw(st.sampled_from(["", *PIECES])) + text[place + draw(st.integers(0, 3)) :]
    return text


def assert_sound(position):
    assert durak.parse(str(position), position.rules) == position
    solution = durak.solve(position, time_limit=0)
    assert solution.best_move in (None, *position.legal_moves())


@given(st.binary() | near_valid_texts().map(lambda text: text.encode(errors="replace")), st.sampled_from(ALL_RULES))
@settings(max_examples=500)
def test_any_bytes_give_positions_or_placed_errors(data, rules):
    errors = []
    try:
        for entry in durak.read_entries(io.BytesIO(data), rules):
            if entry.position:
                assert_sound(entry.position)
            else:
                errors.append(entry.error)
    except InputError as error:
        errors.append(error)
    assert all(error.line >= 1 and str(error).isprintable() for error in errors)


@given(st.text() | near_valid_texts())
@settings(max_examples=300)
def test_any_text_gives_a_position_or_an_input_error(text):
    with contextlib.suppress(InputError):
        assert_sound(durak.parse(text))


CALLS = [
    (durak.parse, {"text": str(EXAMPLE), "rules": durak.DURNIUS, "cards": None}),
    (durak.Position, {"trump": "S", "hands": ["6H", "7H"], "stock": "", "rules": durak.DURNIUS, "attacker": 0}),
    (durak.Position, {"trump": "S", "hands": ["6D", "7H"], "attacks": "6H", "defences": "", "taking": False}),
    (durak.Rules, {"may_take": True, "refill": "every-bout"}),
    (durak.Card, {"name": "6H", "cards": "en"}),
    (durak.random_deals, {"count": 1, "seed": 1, "rules": durak.DURNIUS, "stock": 2}),
    (durak.solve, {"position": EXAMPLE, "time_limit": 1, "memory_mb": 1}),
    (durak.analyse, {"position": EXAMPLE, "time_limit": 1}),
    (durak.best_line, {"position": EXAMPLE, "time_limit": 1}),
    (durak.choose_move, {"position": EXAMPLE, "time_limit": 1}),
    (lambda **options: list(durak.solve_many(**options)), {"positions": [EXAMPLE], "jobs": 1, "executor": None}),
    (EXAMPLE.play, {"move": "6H", "cards": "en"}),
    (EXAMPLE.text, {"format": "line", "cards": "en"}),
]


@pytest.mark.parametrize(("function", "arguments"), CALLS, ids=range(len(CALLS)))
def test_no_argument_is_ignored(function, arguments):
    for name in arguments.keys() - {"taking"}:  # any value is true or false
        with pytest.raises((TypeError, ValueError)):
            function(**{**arguments, name: object()})


@given(st.sampled_from(CALLS), ODDITIES, st.data())
@settings(max_examples=1000)
def test_an_odd_argument_raises_nothing_but_a_type_or_value_error(call, oddity, data):
    function, arguments = call
    assert function(**arguments)
    with contextlib.suppress(TypeError, ValueError):
        function(**{**arguments, data.draw(st.sampled_from(list(arguments))): oddity})


@pytest.mark.parametrize(
    "options",
    [
        {"time_limit": -1},
        {"time_limit": math.nan},
        {"memory_mb": 0},
        {"memory_mb": 2**50},
        {"jobs": 0},
        {"jobs": 10**6},
    ],
    ids=str,
)
def test_a_number_out_of_range_is_refused_at_the_call(options):
    with pytest.raises(ValueError, match="must be"):
        durak.solve_many([], **options)


@given(st.data())
def test_a_tampered_pickle_is_checked_like_any_input(data):
    text = str(EXAMPLE).encode()
    tampered = bytearray(text)
    tampered[data.draw(st.integers(0, len(text) - 1))] = data.draw(st.sampled_from(b"6789TKHCSRJ |"))
    with contextlib.suppress(InputError):
        assert_sound(pickle.loads(pickle.dumps(EXAMPLE).replace(text, tampered)))


@given(games(), st.data())
@settings(max_examples=200)
def test_the_kernel_checks_its_own_arguments(game, data):
    position = data.draw(st.sampled_from(game))
    cards = (*position.hands, position.stock, position.attacks, position.defences)
    piles = [bytes(map(CARDS.index, pile)) for pile in cards]
    piles[data.draw(st.integers(0, 4))] += bytes(data.draw(st.lists(st.integers(0, 40), max_size=2)))
    trump = data.draw(st.sampled_from([SUITS.index(position.trump)] * 6 + [-1, 4]))
    with contextlib.suppress(Refusal):
        game = Game.create(switches(position.rules), trump, *piles[:3], position.attacker, *piles[3:], position.taking)
        _, move, *_ = Solver(0).solve(game, 0)
        assert move in (-1, *game.legal_moves())
        game.play(data.draw(st.integers(-1, 40)))
