"""Checks a caller's array and hands it to the kernel a block at a time, so that no step needs a copy of it all."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycards.durak.arrays.layout import WIDTH
from pycards.durak.kernel import Games, Refusal
from pycards.durak.notation import ENGLISH
from pycards.durak.rules import Rules, checked, switches
from pycards.errors import InputError

Int8s = NDArray[np.int8]
Integers = NDArray[np.integer[Any]]

BLOCK = 4096  # rows; few enough to stay in the cache, and for Ctrl-C to be seen between blocks


def integers(values: ArrayLike, name: str) -> Integers:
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


def checked_shape(states: ArrayLike) -> Integers:
    array = integers(states, "states")
    if array.ndim != 2 or array.shape[1] != WIDTH:
        hint = "; for one row, use states[i : i + 1]" if array.shape == (WIDTH,) else ""
        raise InputError(f"states must have the shape (n, {WIDTH}), not {array.shape}{hint}")
    return array


def one_for_each(values: ArrayLike, name: str, states: Integers) -> Integers:
    array = integers(values, name)
    if array.shape != (len(states),):
        raise InputError(f"{name} must have the shape ({len(states)},), one for each row, not {array.shape}")
    return array


def slices(count: int) -> Iterator[slice]:
    return (slice(start, start + BLOCK) for start in range(0, count, BLOCK))


def blocks(states: Integers) -> Iterator[tuple[slice, memoryview]]:
    """Each as the kernel takes it: bytes, in one piece."""
    for where in slices(len(states)):
        block = states[where]
        narrowed = np.ascontiguousarray(block, np.int8)
        if block.dtype != np.int8 and (wrapped := narrowed != block).any():
            row, column = np.argwhere(wrapped)[0]
            raise InputError(f"row {where.start + row}: column {column} cannot hold {block[row, column]}")
        yield where, narrowed.data


def games_in(states: Integers, rules: Rules | str) -> Iterator[Games]:
    bits = switches(checked(rules))
    for where, rows in blocks(states):
        try:
            yield Games.from_rows(rows, bits)
        except Refusal as refusal:
            raise InputError(explained(refusal, where)) from None


def explained(refusal: Any, where: slice) -> str:
    """Each compiled module has a `Refusal` of its own."""
    return f"row {where.start + refusal.row}: {ENGLISH.explain(refusal)}"
