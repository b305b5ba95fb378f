"""Trains the bot's networks by self-play, from a fixed seed. docs/bot.md gives the method and the times.

    python -m training.self_play [TABLE ...]

It uses two cores, and gives the same weights on one. A run that was stopped goes on from its last checkpoint, in
build/self-play/; delete that folder to start afresh.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pycards.durak.play import players as stored
from pycards.durak.rules import checked, switches
from training.compiling import compiled
from training.options import parse_options

Floats = NDArray[np.float32]

SEED = 2026
CHECKPOINTS = Path("build/self-play")
STEPS_BETWEEN_CHECKPOINTS = 2_000
WARM_UP_STEPS = 1_000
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
    "guesses": 1,
}
WITH_HISTORY = LESSON | {"share_of_sparring": 0.4, "share_of_beginners": 0.4, "share_with_history": 0.85, "guesses": 3}
WITH_BOLD_RIVALS = WITH_HISTORY | {"share_of_sparring": 0.25, "share_of_bold_rivals": 0.3, "share_of_wild_starts": 0.3}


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


NOVICES = (20, 40, 100)
# The first starts from noise, and the others from the first.
STAGES = {
    "podkidnoy": [
        Stage(16_000, 64, 2e-3, (0.02, 0.006)),
        Stage(22_000, 128, 1.5e-3, (0.01, 0.005)),
        Stage(16_000, 128, 8e-4, (0.006, 0.005), NOVICES),
        Stage(16_000, 256, 1.2e-3, (0.007, 0.004), NOVICES, WITH_HISTORY),
        Stage(10_000, 256, 7e-4, (0.005, 0.004), NOVICES, WITH_BOLD_RIVALS),
    ],
    "perevodnoy": [Stage(8_000, 128, 1e-3, (0.015, 0.004), NOVICES, WITH_BOLD_RIVALS)],
    "durnius": [Stage(7_000, 128, 1e-3, (0.02, 0.004), NOVICES, WITH_BOLD_RIVALS)],
}
TRIAL = Stage(2, 100, 1e-3, (0.02, 0.005), (2,), WITH_BOLD_RIVALS)


def aligned_zeros(*shape: int) -> Floats:
    """On a cache line's boundary, which saves a tenth of the time."""
    size = int(np.prod(shape))
    block = np.zeros(size + 16, np.float32)
    start = -block.ctypes.data % 64 // 4
    return block[start : start + size].reshape(shape)


def noise(kernel: ModuleType) -> Floats:
    """The weights that only sparring or a history uses are zero, so that neither matters until it is trained for."""
    is_used = np.ones(kernel.WEIGHT_COUNT, bool)
    for start, size in (*kernel.sparring_spans(), *kernel.history_spans()):
        is_used[start : start + size] = False
    uniform = np.zeros(kernel.WEIGHT_COUNT)
    uniform[is_used] = np.random.RandomState(SEED).uniform(-(3**0.5), 3**0.5, is_used.sum())
    weights = 0.03 * uniform
    for start, size, inputs in kernel.layer_spans():
        weights[start : start + size] = uniform[start : start + size] / inputs**0.5
    return weights.astype(np.float32)


def first_weights(kernel: ModuleType, name: str) -> Floats:
    if name == "podkidnoy":
        return noise(kernel)
    return np.array(stored.unpacked((Path(stored.__file__).with_name("networks") / "podkidnoy.bin").read_bytes()))


def partners_for(kernel: ModuleType, name: str, start: Floats, novices: tuple[int, ...]) -> list[tuple[Floats, float]]:
    """Each with its highest temperature: the networks of this moment, played loosely, and some novices."""
    loose = start.copy()
    for first, size in kernel.sparring_spans():
        loose[first : first + size] = 0
    stages = [Stage(steps, 64, 2e-3, (0.02, 0.01)) for steps in novices]
    return [(loose, 11), *((train(kernel, name, stage, SEED + stage.steps, noise(kernel)), 2) for stage in stages)]


def train(
    kernel: ModuleType, name: str, stage: Stage, seed: int, start: Floats, checkpoint: Path | None = None
) -> Floats:
    rules = switches(checked(name))
    partners = []
    if stage.novices:
        # Rounded as in a file, so that the stage can be repeated from one.
        start = np.array(stored.unpacked(stored.packed(start.tolist())))
        partners = partners_for(kernel, name, start, stage.novices)
    weights, gradients, moments = (aligned_zeros(*rows, len(start)) for rows in [(), (SHARDS,), (2,)])
    weights[:], done = start, 0
    if checkpoint and checkpoint.exists():
        with np.load(checkpoint) as saved:
            weights[:], moments[:], done = saved["weights"], saved["moments"], int(saved["done"])
    learners = [kernel.Learner(weights, gradient, partners) for gradient in gradients]
    warm_up = min(WARM_UP_STEPS, stage.steps / 4)
    earlier = weights.copy()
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
            kernel.climb(weights, gradients, moments, rate, WEIGHT_DECAY)
            if checkpoint and (step + 1) % STEPS_BETWEEN_CHECKPOINTS == 0:
                save(checkpoint, weights=weights, moments=moments, done=step + 1)
                score = learners[0].score_against(earlier, rules, 1_000)
                report = f"{name}: step {step + 1:,} of {stage.steps:,}, {score:.1%} against the last checkpoint"
                print(time.strftime("%X"), report, file=sys.stderr)
                earlier = weights.copy()
    return weights


def save(checkpoint: Path, **arrays: Floats | int) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    unfinished = checkpoint.with_suffix(".new.npz")
    np.savez(unfinished, **arrays)
    unfinished.replace(checkpoint)


def main() -> None:
    options = parse_options(__doc__, STAGES)
    folder = options.folder if options.is_trial else Path(stored.__file__).with_name("networks")
    checkpoints = folder if options.is_trial else CHECKPOINTS
    kernel = compiled(Path(__file__).with_name("learner.pyx"), optimise=not options.is_trial)
    for name in options.names:
        weights = first_weights(kernel, name)
        for number, stage in enumerate([TRIAL] if options.is_trial else STAGES[name]):
            weights = train(kernel, name, stage, SEED + number, weights, checkpoints / f"{name}-{number}.npz")
        (folder / f"{name}.bin").write_bytes(stored.packed(weights.tolist()))


if __name__ == "__main__":
    main()
