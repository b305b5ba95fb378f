"""The weights of both networks as one array: how they start, how they grow, and how a file has them."""

from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from training.self_play.stages import SEED

Floats = NDArray[np.float32]
Places = NDArray[np.intp]


def aligned_zeros(*shape: int) -> Floats:
    """On a cache line's boundary, which saves a tenth of the time."""
    size = int(np.prod(shape))
    block = np.zeros(size + 16, np.float32)
    start = -block.ctypes.data % 64 // 4
    return block[start : start + size].reshape(shape)


def of_growth(kernel: ModuleType) -> Places:
    """The weights that small networks lack: those of the second half of the wide and narrow units, and refinements."""
    halves = [kernel.of_refinements()]
    for wide, narrow, to_narrow, to_slim, *_ in kernel.matrices():
        halves += [np.hsplit(matrix, 2)[1] for matrix in (wide, narrow, to_narrow)]
        halves += [np.vsplit(matrix, 2)[1] for matrix in (to_narrow, to_slim)]
    return np.unique(np.concatenate(halves, axis=None))


def noise(kernel: ModuleType) -> Floats:
    """Small networks. The weights that only sparring or a history uses are zero, until they are trained for."""
    is_used = np.ones(kernel.WEIGHT_COUNT, bool)
    is_used[np.r_[kernel.of_sparring(), kernel.of_history(), of_growth(kernel)]] = False
    uniform = np.zeros(kernel.WEIGHT_COUNT)
    uniform[is_used] = np.random.RandomState(SEED).uniform(-(3**0.5), 3**0.5, is_used.sum())
    weights = 0.03 * uniform
    for _, _, to_narrow, to_slim, _, to_score in kernel.matrices():
        for matrix in to_narrow, to_slim, to_score:
            weights[matrix] = uniform[matrix] / is_used[matrix[:, 0]].sum() ** 0.5
    return weights.astype(np.float32)


def grown(kernel: ModuleType, small: Floats) -> Floats:
    """The new units start from noise, but nothing listens to them yet, so the networks play as before."""
    if small[kernel.of_refinements()].any():  # they have grown already
        return small
    weights, chance = small.copy(), np.random.RandomState(SEED)
    for matrices in kernel.matrices():
        for matrix in matrices[:3]:
            old, new = np.hsplit(matrix, 2)
            weights[new] = 0.7 * small[old].std(axis=1, keepdims=True) * chance.randn(*new.shape)
    return weights


def in_steps(kernel: ModuleType, weights: Floats) -> NDArray[np.int16]:
    """As a file has them."""
    return np.rint(weights / kernel.STEP).astype("<i2")
