"""The two ways of stepping up the sum of two gradients, which are then cleared. A checkpoint holds their state."""

from concurrent.futures import Executor
from types import ModuleType

from training.self_play.soap import Soap
from training.self_play.stages import Stage
from training.self_play.weights import Floats, Places, aligned_zeros

WEIGHT_DECAY = 0.02


class Adam:
    """For small networks."""

    def __init__(self, kernel: ModuleType, stage: Stage) -> None:
        self.warm_up_steps = min(1_000, stage.steps / 4)
        self.moments = aligned_zeros(2, kernel.WEIGHT_COUNT)
        self.lacking = kernel.of_refinements()

    def step(self, kernel: ModuleType, pool: Executor, weights: Floats, gradients: Floats, rate: float) -> None:
        gradients[:, self.lacking] = 0
        kernel.climb(weights, gradients, self.moments, rate, WEIGHT_DECAY)


class Soaps:
    """For grown networks: one for each matrix."""

    def __init__(self, kernel: ModuleType, stage: Stage) -> None:
        self.warm_up_steps = min(100_000 / stage.games_per_step, stage.steps / 4)
        self.matrices = [matrix for network in kernel.matrices() for matrix in network]
        self.soaps = [Soap(*matrix.shape) for matrix in self.matrices]

    def step(self, kernel: ModuleType, pool: Executor, weights: Floats, gradients: Floats, rate: float) -> None:
        def step_along(soap: Soap, matrix: Places) -> None:
            direction = soap.direction(gradients[0][matrix] + gradients[1][matrix])
            weights[matrix] += rate * (direction - WEIGHT_DECAY * weights[matrix])

        list(pool.map(step_along, self.soaps, self.matrices))
        gradients[:] = 0
