"""Trains the bot's networks by self-play, from a fixed seed. docs/bot.md gives the method and the times.

    python -m training.self_play [TABLE ...]

It uses two cores, and is quickest with OPENBLAS_NUM_THREADS=1. A run that was stopped goes on from its last
checkpoint, in build/self-play/; delete that folder to start afresh.
"""

import itertools
import pickle
import sys
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pycards.durak.rules import checked, switches
from training.compiling import compiled
from training.options import parse_options
from training.self_play.soap import Floats, Soap

Places = NDArray[np.intp]

SEED = 2026
NETWORKS = Path(__file__).resolve().parents[2] / "pycards/durak/play/networks"
CHECKPOINTS = Path("build/self-play")
GAMES_BETWEEN_CHECKPOINTS = 256_000
WARM_UP_STEPS = 1_000
WARM_UP_GAMES = 100_000
WEIGHT_DECAY = 0.02
SHARDS = 2
LESSON = {
    "foresight": 0.6,
    "share_of_choices": 0.25,
    "weight_of_beliefs": 0.01,
    "share_of_wild_starts": 0.1,
    "share_of_endgames": 0.15,
    "share_of_sparring": 0.6,
    "weight_of_imitating": 0.01,
    "share_of_beginners": 0,
    "share_of_bold_rivals": 0,
    "share_with_history": 0,
    "nodes_between_equals": 1_000,
    "guesses": 1,
}
WITH_HISTORY = LESSON | {"share_of_sparring": 0.4, "share_of_beginners": 0.4, "share_with_history": 0.85, "guesses": 3}
WITH_BOLD_RIVALS = WITH_HISTORY | {"share_of_sparring": 0.25, "share_of_bold_rivals": 0.3, "share_of_wild_starts": 0.3}
WITH_LARGE_ENDGAMES = WITH_BOLD_RIVALS | {
    "share_of_sparring": 0.2,
    "share_of_bold_rivals": 0.12,
    "share_of_wild_starts": 0.12,
    "nodes_between_equals": 8_000,
}


class Stage(NamedTuple):
    steps: int
    games_per_step: int
    rate: float
    """Adam's, at the start. It falls to nothing."""
    softness: tuple[float, float]
    """At the first step and at the last."""
    novices: tuple[int, ...] = ()
    """The steps that each is trained for. With any, some games are against weaker versions of the networks."""
    lesson: dict[str, float] = LESSON
    is_small: bool = True
    """Small networks learn by Adam, and grown ones by SOAP."""


NOVICES = (20, 40, 100)
# The first starts from noise, and the others from its small networks.
STAGES = {
    "podkidnoy": [
        Stage(16_000, 64, 2e-3, (0.02, 0.006)),
        Stage(22_000, 128, 1.5e-3, (0.01, 0.005)),
        Stage(16_000, 128, 8e-4, (0.006, 0.005), NOVICES),
        Stage(16_000, 256, 1.2e-3, (0.007, 0.004), NOVICES, WITH_HISTORY),
        Stage(10_000, 256, 7e-4, (0.005, 0.004), NOVICES, WITH_BOLD_RIVALS),
        Stage(6_000, 640, 1.2e-3, (0.005, 0.003), NOVICES, WITH_LARGE_ENDGAMES, is_small=False),
    ],
    "perevodnoy": [Stage(8_000, 128, 1e-3, (0.015, 0.004), NOVICES, WITH_BOLD_RIVALS)],
    "durnius": [Stage(7_000, 128, 1e-3, (0.02, 0.004), NOVICES, WITH_BOLD_RIVALS)],
}
TRIAL = [Stage(2, 100, 1e-3, (0.02, 0.005), (2,), WITH_LARGE_ENDGAMES, is_small) for is_small in (True, False)]


def aligned_zeros(*shape: int) -> Floats:
    """On a cache line's boundary, which saves a tenth of the time."""
    size = int(np.prod(shape))
    block = np.zeros(size + 16, np.float32)
    start = -block.ctypes.data % 64 // 4
    return block[start : start + size].reshape(shape)


def of_growth(kernel: ModuleType) -> Places:
    """The weights that small networks lack: those of the second half of the wide and narrow units, and of prospects."""
    halves = [kernel.of_prospects()]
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
    weights, chance = small.copy(), np.random.RandomState(SEED)
    for matrices in kernel.matrices():
        for matrix in matrices[:3]:
            old, new = np.hsplit(matrix, 2)
            weights[new] = 0.7 * small[old].std(axis=1, keepdims=True) * chance.randn(*new.shape)
    return weights


def in_steps(kernel: ModuleType, weights: Floats) -> NDArray[np.int16]:
    """As a file has them."""
    return np.rint(weights / kernel.STEP).astype("<i2")


def partners_for(kernel: ModuleType, name: str, start: Floats, novices: tuple[int, ...]) -> list[tuple[Floats, float]]:
    """Each with its highest temperature: the networks of this moment, played loosely, and some novices."""
    loose = start.copy()
    loose[kernel.of_sparring()] = 0
    stages = [Stage(steps, 64, 2e-3, (0.02, 0.01)) for steps in novices]
    return [(loose, 11), *((train(kernel, name, stage, SEED + stage.steps, noise(kernel)), 2) for stage in stages)]


def train(
    kernel: ModuleType, name: str, stage: Stage, seed: int, start: Floats, checkpoint: Path | None = None
) -> Floats:
    rules = switches(checked(name))
    partners = []
    if stage.novices:
        # Rounded as in a file, so that the stage can be repeated from one.
        start = in_steps(kernel, start) * np.float32(kernel.STEP)
        partners = partners_for(kernel, name, start, stage.novices)
    weights, gradients, moments = (aligned_zeros(*rows, len(start)) for rows in [(), (SHARDS,), (2,)])
    matrices, lacking = [matrix for network in kernel.matrices() for matrix in network], kernel.of_prospects()
    soaps = [] if stage.is_small else [Soap(*matrix.shape) for matrix in matrices]
    must_grow = not stage.is_small and not start[lacking].any()
    weights[:], done = grown(kernel, start) if must_grow else start, 0
    if checkpoint and checkpoint.exists():
        weights[:], moments[:], soaps, done = pickle.loads(checkpoint.read_bytes())
    learners = [kernel.Learner(weights, gradient, partners) for gradient in gradients]
    warm_up = min(WARM_UP_GAMES / stage.games_per_step if soaps else WARM_UP_STEPS, stage.steps / 4)

    def step_along(soap: Soap, matrix: Places, rate: float) -> None:
        direction = soap.direction(gradients[0][matrix] + gradients[1][matrix])
        weights[matrix] += rate * (direction - WEIGHT_DECAY * weights[matrix])

    with ThreadPoolExecutor(SHARDS) as pool:
        for step in range(done, stage.steps):
            ahead = 1 - step / stage.steps
            first, last = stage.softness
            lesson = stage.lesson | {"softness": last + (first - last) * ahead * ahead}
            seeds = [seed << 32 | step * SHARDS + shard for shard in range(SHARDS)]
            games = stage.games_per_step // SHARDS
            for job in [
                pool.submit(one.learn, rules, games, seed, lesson) for one, seed in zip(learners, seeds, strict=True)
            ]:
                job.result()
            rate = stage.rate * min(1, (step + 1) / warm_up) * ahead
            if stage.is_small:
                gradients[:, lacking] = 0
                kernel.climb(weights, gradients, moments, rate, WEIGHT_DECAY)
            else:
                list(pool.map(step_along, soaps, matrices, itertools.repeat(rate)))
                gradients[:] = 0
            if checkpoint and (stage.steps - step - 1) % (GAMES_BETWEEN_CHECKPOINTS // stage.games_per_step) == 0:
                save(checkpoint, (weights, moments, soaps, step + 1))
                score = learners[0].score_against(start, rules, min(4_000, stage.steps))
                report = f"{name}: step {step + 1:,} of {stage.steps:,}, {score:.1%} against the stage's start"
                print(time.strftime("%X"), report, file=sys.stderr)
    return weights


def save(checkpoint: Path, progress: object) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    unfinished = checkpoint.with_suffix(".new")
    unfinished.write_bytes(pickle.dumps(progress))
    unfinished.replace(checkpoint)


def trained(kernel: ModuleType, name: str, stages: list[Stage], weights: Floats, checkpoints: Path) -> Floats:
    for number, stage in enumerate(stages):
        weights = train(kernel, name, stage, SEED + number, weights, checkpoints / f"{name}-{number}.pickle")
    return weights


def main() -> None:
    options = parse_options(__doc__, STAGES)
    folder, checkpoints = (options.folder, options.folder) if options.is_trial else (NETWORKS, CHECKPOINTS)
    stages = dict.fromkeys(STAGES, TRIAL) if options.is_trial else STAGES
    kernel = compiled(Path(__file__).with_name("learner.pyx"), optimise=not options.is_trial)
    small_stages = [stage for stage in stages["podkidnoy"] if stage.is_small]
    small = trained(kernel, "podkidnoy", small_stages, noise(kernel), checkpoints)
    for name in options.names:
        weights = trained(kernel, name, stages[name], small, checkpoints)
        (folder / f"{name}.bin").write_bytes(zlib.compress(in_steps(kernel, weights).tobytes(), level=9))


if __name__ == "__main__":
    main()
