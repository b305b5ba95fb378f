"""Fits one network to order moves so that the search spends few nodes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from training.throw_in_order.samples import Sample

BATCH = 128  # samples
LEARNING_RATE = 0.01
WEIGHT_DECAY = 0.01
OVERHEAD = 3  # nodes added to every cost, so that the ratios of tiny ones do not count for much
IMITATION = 0.05  # the share of the cross-entropy term

HIDDEN_SCALE, OUTPUT_SCALE = 64, 32  # their product is the kernel's SCORE_UNIT
MOST_OUTPUT = 1000  # a 16-bit unit times this leaves room for the kernel's MOVE_BITS in 32 bits


@dataclass(frozen=True)
class Choices:
    """A row for each move, with the moves of a sample side by side."""

    features: np.ndarray
    succeeds: np.ndarray
    nodes: np.ndarray
    sizes: np.ndarray  # of the samples

    @classmethod
    def of(cls, samples: Sequence[Sample]) -> "Choices":
        trials = [trial for sample in samples for trial in sample.trials]
        return cls(
            np.frombuffer(b"".join(sample.features for sample in samples), np.int16).reshape(len(trials), -1),
            np.array([trial.succeeds for trial in trials]),
            np.array([trial.nodes + OVERHEAD for trial in trials], np.float64),
            np.array([len(sample.trials) for sample in samples]),
        )

    def by_sample(self, reduction: np.ufunc, values: np.ndarray) -> np.ndarray:
        """For each move, the reduction of the values over the moves of its sample."""
        return np.repeat(reduction.reduceat(values, np.cumsum(self.sizes) - self.sizes), self.sizes)

    def shares(self, values: np.ndarray) -> np.ndarray:
        return values / self.by_sample(np.add, values)

    def gradient(self, scores: np.ndarray) -> np.ndarray:
        """Of the log of the nodes spent, if moves are drawn by the softmax of their scores until one succeeds.

        That is flat where the order is badly wrong, so a little cross-entropy towards the cheap successes is added.
        """
        top = self.by_sample(np.maximum, np.where(self.succeeds, scores, -np.inf))
        odds = np.exp(np.clip(scores - top, -30, 30))
        good_odds = self.by_sample(np.add, odds * self.succeeds)
        tried = odds / np.where(self.succeeds, good_odds, good_odds + odds)

        spent = tried * self.nodes
        proof = self.by_sample(np.add, spent * self.succeeds)
        waste_slope = spent * (1 - tried) * ~self.succeeds
        proof_slope = tried * (self.nodes - proof - self.by_sample(np.add, waste_slope))
        gradient = np.where(self.succeeds, proof_slope, waste_slope) / self.by_sample(np.add, spent)

        least = self.by_sample(np.minimum, np.where(self.succeeds, self.nodes, np.inf))
        cost_if_first = self.nodes + least * ~self.succeeds
        gradient += IMITATION * (self.shares(odds) - self.shares(cost_if_first**-2))

        # Large proofs are where the time goes, and are seldom sampled.
        return gradient * np.log(least)


def fit(samples: Sequence[Sample], units: int, steps: int, chance: np.random.Generator) -> np.ndarray:
    """The network in the kernel's form: integer rows for the features, then one for the output."""
    mixed = [samples[i] for i in chance.permutation(len(samples))]
    batches = [Choices.of(mixed[start : start + BATCH]) for start in range(0, len(mixed), BATCH)]

    # Training needs standardised inputs. Feature 0 is 1 in every row that is scored, so it can absorb the means.
    scored = np.concatenate([batch.features[batch.features[:, 0] == 1] for batch in batches[:500]])
    mean, spread = scored.mean(axis=0), np.sqrt(scored.var(axis=0) + 0.1)
    standardise = np.diag(1 / spread)
    standardise[0] = -mean / spread
    standardise[0, 0] = 1

    weights = chance.uniform(-0.15, 0.15, (len(mean) + 1, units))
    weights[-1] = np.resize([0.2, -0.2], units)
    momentum, power = np.zeros_like(weights), np.zeros_like(weights)
    for rate, index in zip(_learning_rates(steps), chance.integers(len(batches), size=steps), strict=True):
        batch = batches[index]
        inputs = batch.features.astype(np.float64)
        hidden = np.maximum(inputs @ (standardise @ weights[:-1]), 0)
        slopes = batch.gradient(hidden @ weights[-1])
        into_hidden = standardise.T @ (inputs.T @ (np.outer(slopes, weights[-1]) * (hidden > 0)))
        gradient = np.vstack([into_hidden, slopes @ hidden])
        momentum += 0.1 * (gradient - momentum)  # Adam
        power += 0.01 * (gradient**2 - power)
        weights -= rate * (momentum / (np.sqrt(power) + 1e-6) + WEIGHT_DECAY * weights)

    output = weights[-1] * OUTPUT_SCALE
    output *= min(1, MOST_OUTPUT / np.abs(output).sum())
    return np.rint(np.vstack([standardise @ weights[:-1] * HIDDEN_SCALE, output])).astype(np.int16)


def _learning_rates(steps: int) -> Iterator[float]:
    """A short warm-up, then a straight line down."""
    return (LEARNING_RATE * min(step / 100, 1 - step / steps) for step in range(steps))
