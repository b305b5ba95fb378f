"""Trains the bot's networks by self-play, from a fixed seed. docs/bot.md gives the method and the times.

    python -m training.self_play [TABLE ...]

It uses two cores, and is quickest with OPENBLAS_NUM_THREADS=1. A run that was stopped goes on from its last
checkpoint, in build/self-play/; delete that folder to start afresh.
"""

import pickle
import sys
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType

import numpy as np

from pycards.durak.rules import checked, switches
from training.compiling import compiled
from training.options import parse_options
from training.self_play.optimisers import Adam, Soaps
from training.self_play.stages import SEED, STAGES, TRIAL, Stage
from training.self_play.weights import Floats, aligned_zeros, grown, in_steps, noise

NETWORKS = Path(__file__).resolve().parents[2] / "pycards/durak/play/networks"
CHECKPOINTS = Path("build/self-play")
GAMES_BETWEEN_CHECKPOINTS = 256_000
SHARDS = 2


def partners_for(kernel: ModuleType, name: str, start: Floats, novices: tuple[int, ...]) -> list[tuple[Floats, float]]:
    """Each with its highest temperature: the networks of this moment, played loosely, and some novices."""
    loose = start.copy()
    loose[kernel.of_sparring()] = 0
    stages = [Stage(steps, 64, 2e-3, (0.02, 0.01)) for steps in novices]
    return [(loose, 11), *((train(kernel, name, stage, SEED + stage.steps, noise(kernel)), 2) for stage in stages)]


def train(
    kernel: ModuleType, name: str, stage: Stage, seed: int, start: Floats, checkpoint: Path | None = None
) -> Floats:
    rules, partners = switches(checked(name)), []
    if stage.novices:
        # Rounded as in a file, so that the stage can be repeated from one.
        start = in_steps(kernel, start) * np.float32(kernel.STEP)
        partners = partners_for(kernel, name, start, stage.novices)
    weights, gradients = aligned_zeros(len(start)), aligned_zeros(SHARDS, len(start))
    weights[:] = start if stage.is_small else grown(kernel, start)
    optimiser, done = (Adam if stage.is_small else Soaps)(kernel, stage), 0
    if checkpoint and checkpoint.exists():
        weights[:], optimiser, done = pickle.loads(checkpoint.read_bytes())
    learners = [kernel.Learner(weights, gradient, partners) for gradient in gradients]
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
            rate = stage.rate * min(1, (step + 1) / optimiser.warm_up_steps) * ahead
            optimiser.step(kernel, pool, weights, gradients, rate)
            if checkpoint and (stage.steps - step - 1) % (GAMES_BETWEEN_CHECKPOINTS // stage.games_per_step) == 0:
                save(checkpoint, (weights, optimiser, step + 1))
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
