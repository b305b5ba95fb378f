"""Many games of Durak as one NumPy array, a row for each. docs/arrays.md gives the layout.

An array goes to the kernel a block at a time, so that no step needs a copy of it all.
"""

import contextlib
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pycards import _durak_arrays as kernel
from pycards.durak.batch.pool import solve_games
from pycards.durak.batch.workers import Workers
from pycards.durak.cards import CARDS, ENGLISH, MOVES
from pycards.durak.deals import Dealer, Lead, checked_count, seeded
from pycards.durak.kernel import Answers, Game, Games, Refusal
from pycards.durak.position import Position, game_of
from pycards.durak.rules import DURNIUS, Rules, checked, switches
from pycards.durak.solver import Limits
from pycards.durak.view import View, stand_in
from pycards.errors import IllegalMoveError, InputError, needs_extra

with needs_extra("numpy", __name__):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = [
    "MOVES",
    "PLANES",
    "analyse",
    "decode",
    "encode",
    "legal_moves",
    "outcomes",
    "planes",
    "play",
    "play_randomly",
    "random_deals",
    "random_moves",
    "solve",
    "step",
    "to_move",
    "view_planes",
]

PLANES = (
    *("hand", "rival", "stock", "unseen", "discarded", "unbeaten", "beaten", "defences", "trumps"),
    *("rival_size", "stock_size", "attacking", "taking", "adding"),
)
WIDTH = 64
BLOCK = 4096  # rows; few enough to stay in the cache, and for Ctrl-C to be seen between blocks
_NO_LIMIT = 2**64 - 1

Int8s = NDArray[np.int8]
Integers = NDArray[np.integer[Any]]
Seed = int | np.random.Generator | None


def random_deals(
    count: int,
    seed: int | None = None,
    rules: Rules | str = DURNIUS,
    stock: int | None = None,
    *,
    lead: Lead = "lowest-trump",
) -> Int8s:
    """The rows of `durak.random_deals` with the same arguments."""
    dealer, states, done = Dealer(rules, stock, lead), np.empty((checked_count(count), WIDTH), np.int8), 0
    # Python and this class make the same floats from the same Mersenne Twister, and both promise to go on doing so.
    *words, place = seeded(seed).getstate()[1]
    chance = np.random.RandomState()
    chance.set_state(("MT19937", np.array(words, np.uint32), place, 0, 0.0))
    for games in dealer.blocks(len(states), lambda count: chance.random_sample(count).tobytes()):
        states[done : done + len(games)] = np.frombuffer(games.rows(), np.int8).reshape(-1, WIDTH)
        done += len(games)
    return states


def encode(positions: Iterable[Position]) -> Int8s:
    """A row for each position, with no card in a hand marked as seen. A row holds no rules, so all must share them."""
    games, rows = _games_of(positions), bytearray()
    while block := list(itertools.islice(games, BLOCK)):
        rows += Games(block).rows()
    return np.frombuffer(rows, np.int8).reshape(-1, WIDTH)


def decode(states: ArrayLike, rules: Rules | str) -> list[Position]:
    rules = checked(rules)
    return [Position._of(game, rules) for games in _games_in(_checked_shape(states), rules) for game in games]


def outcomes(states: ArrayLike, rules: Rules | str) -> Int8s:
    """How each game has ended: 0 and 1 are the winning seat, 2 a draw, and 3 a game that is not over."""
    return _gathered(kernel.outcomes, states, rules)


def to_move(states: ArrayLike, rules: Rules | str) -> Int8s:
    """The seat to move in each game."""
    return _gathered(kernel.movers, states, rules)


def legal_moves(states: ArrayLike, rules: Rules | str) -> NDArray[np.bool_]:
    """A column for each of `MOVES`. A finished game has no legal move."""
    return _gathered(kernel.masks, states, rules, len(MOVES)).view(np.bool_)


def play(states: ArrayLike, actions: ArrayLike, rules: Rules | str) -> Int8s:
    """New rows, after `MOVES[actions[i]]` in each game. A finished game stays as it is, whatever its action.

    An illegal action raises `IllegalMoveError`, which names the row and says why.
    """
    return _played(kernel.next_rows, _checked_shape(states), actions, rules)


def step(states: ArrayLike, actions: ArrayLike, rules: Rules | str) -> tuple[Int8s, NDArray[np.bool_]]:
    """What `play` gives, and the `legal_moves` of that. It is faster than the two, which each check every row."""
    states = _checked_shape(states)
    mask = np.empty((len(states), len(MOVES)), np.bool_)
    return _played(kernel.next_rows_and_masks, states, actions, rules, mask), mask


def play_randomly(states: ArrayLike, rules: Rules | str, moves: int | None = None, seed: Seed = None) -> Int8s:
    """New rows, after that many random moves in each game, or by default at its end."""
    if moves is not None and not isinstance(moves, int | np.integer):
        raise TypeError(f"moves must be one whole number for all the games, not {type(moves).__name__}")
    if moves is not None and moves < 0:
        raise ValueError(f"moves must be 0 or more, not {moves}")
    rng = np.random.default_rng(seed)

    def walk(rows: memoryview, bits: int, out: memoryview) -> None:
        walks = np.full((len(rows), 2), _NO_LIMIT if moves is None else min(int(moves), _NO_LIMIT), np.uint64)
        walks[:, 0] = rng.integers(2**64, size=len(rows), dtype=np.uint64)  # each game's own seed
        kernel.later_rows(rows, bits, walks.data, out)

    return _gathered(walk, states, rules, WIDTH)


def random_moves(mask: ArrayLike, seed: Seed = None) -> Int8s:
    """For each row, one of its true columns, all equally likely; -1 if it has none."""
    mask, rng = np.asarray(mask), np.random.default_rng(seed)
    if mask.dtype != np.bool_:
        raise TypeError(f"the mask must be an array of bool, not of {mask.dtype}")
    if mask.ndim != 2 or mask.shape[1] != len(MOVES):
        raise InputError(f"the mask must have the shape (n, {len(MOVES)}), not {mask.shape}")
    actions, draws = np.empty(len(mask), np.int8), rng.integers(2**32, size=len(mask), dtype=np.uint32)
    for where in _slices(len(mask)):
        kernel.choices(np.ascontiguousarray(mask[where]).data, draws[where].data, actions[where].data)
    return actions


def solve(
    states: ArrayLike,
    rules: Rules | str,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_mb: float | None = None,
    *,
    node_limit: int | None = None,
) -> Int8s:
    """Who wins each game with perfect play: 0 and 1 are the winning seat, 2 a draw, and 3 unknown within the limits.

    `jobs` and the limits are those of `durak.solve_many`.
    """
    workers = Workers(Limits(time_limit, node_limit), jobs, memory_mb, best_move=False)
    return _solved(Answers.outcomes, states, rules, workers)


def analyse(
    states: ArrayLike,
    rules: Rules | str,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_mb: float | None = None,
    *,
    node_limit: int | None = None,
) -> Int8s:
    """Like `solve`, with a column for the outcome after each of `MOVES`, and -1 for an illegal move."""
    workers = Workers(Limits(time_limit, node_limit), jobs, memory_mb, all_moves=True, best_move=False)
    return _solved(Answers.move_outcomes, states, rules, workers, len(MOVES))


def planes(states: ArrayLike, rules: Rules | str, seats: ArrayLike | None = None, *, hidden: bool = False) -> Int8s:
    """Each game from a seat, by default the one to move: a row for each of `PLANES`, and a column for each card.

    `seats` is one seat, or one for each game. With `hidden`, the planes hold only what that seat knows.
    """
    states, bits = _checked_shape(states), switches(checked(rules))
    movers = to_move(states, rules)  # which checks the rows too
    seats = movers if seats is None else _integers(seats, "seats")
    seats = _one_for_each(seats if seats.ndim else seats.repeat(len(states)), "seats", states)
    if (wrong := np.flatnonzero((seats != 0) & (seats != 1))).size:
        raise InputError(f"row {wrong[0]}: the seat must be 0 or 1, not {seats[wrong[0]]}")
    out = np.empty((len(states), len(PLANES), len(CARDS)), np.int8)
    for where, rows in _blocks(states):
        kernel.planes(rows, bits, np.ascontiguousarray(seats[where], np.int8).data, bool(hidden), out[where].data)
    return out


def view_planes(views: Iterable[View]) -> Int8s:
    """The same planes from what a player is given, so that a network can be one."""
    views = list(views)
    rows = encode(stand_in(view)[0] for view in views)
    viewers = np.array([(view.seat, sum(1 << card for card in stand_in(view)[1])) for view in views], np.uint64)
    out = np.empty((len(views), len(PLANES), len(CARDS)), np.int8)
    if views:
        kernel.view_planes(rows.data, switches(views[0].rules), viewers.data, out.data)
    return out


def _games_of(positions: Iterable[Position]) -> Iterator[Game]:
    rules = None
    for row, position in enumerate(positions):
        if not isinstance(position, Position):
            raise TypeError(f"row {row}: expected a Position, as from durak.parse, not {type(position).__name__}")
        rules = rules or position.rules
        if position.rules is not rules and position.rules != rules:
            raise InputError(f"row {row}: its rules are {position.rules}, but those of row 0 are {rules}")
        yield game_of(position)


def _played(
    function: Callable[..., None], states: Integers, actions: ArrayLike, rules: Rules | str, *more: NDArray[np.bool_]
) -> Int8s:
    """The rows that a function of the kernel writes after the actions. It may fill more arrays as it goes."""
    bits = switches(checked(rules))
    actions = _one_for_each(actions, "actions", states)
    after = np.empty(states.shape, np.int8)
    for where, rows in _blocks(states):
        try:
            function(rows, bits, _narrowed(actions[where]).data, after[where].data, *(out[where].data for out in more))
        except kernel.Refusal as refusal:
            outcomes(states[: where.start + refusal.row + 1], rules)  # the fault may be the row's own
            raise IllegalMoveError(_explained(refusal, where)) from None
    return after


def _narrowed(actions: Integers) -> Int8s:
    if actions.dtype != np.int8:  # some numbers that are no move's would wrap round to one
        actions = np.where((actions >= 0) & (actions < len(MOVES)), actions, len(MOVES))
    return np.ascontiguousarray(actions, np.int8)


def _gathered(
    function: Callable[[memoryview, int, memoryview], None], states: ArrayLike, rules: Rules | str, *shape: int
) -> Int8s:
    """What a function of the kernel writes, with that shape for each row."""
    states, bits = _checked_shape(states), switches(checked(rules))
    out = np.empty((len(states), *shape), np.int8)
    for where, rows in _blocks(states):
        try:
            function(rows, bits, out[where].data)
        except kernel.Refusal as refusal:
            raise InputError(_explained(refusal, where)) from None
    return out


def _solved(
    bytes_of: Callable[[Answers], bytes], states: ArrayLike, rules: Rules | str, workers: Workers, *shape: int
) -> Int8s:
    """That part of the answers, with that shape for each row."""
    states = _checked_shape(states)
    for _ in _games_in(states, rules):
        pass  # a bad row is refused now, not after hours of search

    found, done = np.empty((len(states), *shape), np.int8), 0
    with contextlib.closing(solve_games(_games_in(states, rules), workers)) as batch:
        for answers in batch:
            found[done : done + len(answers)] = np.frombuffer(bytes_of(answers), np.int8).reshape(-1, *shape)
            done += len(answers)
    return found


def _integers(values: ArrayLike, name: str) -> Integers:
    if np.ma.is_masked(values):
        raise TypeError(f"{name} must have no masked values")
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"{name} must be an array, but its rows differ in length") from None
    if array.dtype.kind in "iu":
        return array
    if not array.size:  # NumPy takes an empty list for floats
        return np.empty(array.shape, np.int8)
    raise TypeError(f"{name} must be an array of integers, not of {array.dtype}")


def _checked_shape(states: ArrayLike) -> Integers:
    array = _integers(states, "states")
    if array.ndim != 2 or array.shape[1] != WIDTH:
        hint = "; for one row, use states[i : i + 1]" if array.shape == (WIDTH,) else ""
        raise InputError(f"states must have the shape (n, {WIDTH}), not {array.shape}{hint}")
    return array


def _one_for_each(values: ArrayLike, name: str, states: Integers) -> Integers:
    array = _integers(values, name)
    if array.shape != (len(states),):
        raise InputError(f"{name} must have the shape ({len(states)},), one for each row, not {array.shape}")
    return array


def _slices(count: int) -> Iterator[slice]:
    return (slice(start, start + BLOCK) for start in range(0, count, BLOCK))


def _blocks(states: Integers) -> Iterator[tuple[slice, memoryview]]:
    """Each as the kernel takes it: bytes, in one piece."""
    for where in _slices(len(states)):
        block = states[where]
        narrowed = np.ascontiguousarray(block, np.int8)
        if block.dtype != np.int8 and (wrapped := narrowed != block).any():
            row, column = np.argwhere(wrapped)[0]
            raise InputError(f"row {where.start + row}: column {column} cannot hold {block[row, column]}")
        yield where, narrowed.data


def _games_in(states: Integers, rules: Rules | str) -> Iterator[Games]:
    bits = switches(checked(rules))
    for where, rows in _blocks(states):
        try:
            yield Games.from_rows(rows, bits)
        except Refusal as refusal:
            raise InputError(_explained(refusal, where)) from None


def _explained(refusal: Any, where: slice) -> str:
    """Each compiled module has a `Refusal` of its own."""
    return f"row {where.start + refusal.row}: {ENGLISH.explain(refusal)}"
