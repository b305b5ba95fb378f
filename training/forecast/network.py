"""The forecasting network in floating point: its gradient, Adam's step, and its form in the kernel."""

from types import ModuleType

import numpy as np

WEIGHT_DECAY = 0.01
WEIGHT_OF_NODES = 0.17  # their squared error, in octaves, beside the cross-entropy of the score
LARGEST_ERROR = 3  # in octaves; a larger one counts no more
FIRST_NODES = 6  # in octaves


class Network:
    def __init__(self, kernel: ModuleType, chance: np.random.Generator) -> None:
        width, units = kernel.LAYERS
        self._kernel = kernel
        self._is_met = np.zeros(kernel.FEATURE_ROWS + 1, bool)  # the last is for the number that ends a list
        layers = [
            chance.uniform(-0.08, 0.08, (kernel.FEATURE_ROWS, width)),
            chance.uniform(-0.2, 0.2, (width, units)),
            np.zeros(units),
            chance.uniform(-0.3, 0.3, (units, 3)),
            np.array([0, FIRST_NODES, FIRST_NODES]),
        ]
        self._layers = [layer.astype(np.float32) for layer in layers]
        self._means = [np.zeros_like(layer) for layer in self._layers]
        self._squares = [np.zeros_like(layer) for layer in self._layers]

    def learn(self, rows: np.ndarray, targets: np.ndarray, rate: float) -> np.ndarray:
        """One step. Returns the mean squared error of each output."""
        features, second, second_bias, output, output_bias = self._layers
        self._is_met[rows] = True
        wide = np.empty((len(rows), len(second)), np.float32)
        self._kernel.add_rows(wide, features, rows)
        wide = np.maximum(wide, 0)
        narrow = np.maximum(wide @ second + second_bias, 0)
        outputs = narrow @ output + output_bias
        outputs[:, 0] = 1 / (1 + np.exp2(-np.clip(outputs[:, 0], -60, 60)))

        errors = np.nan_to_num(targets - outputs)
        slopes = np.clip(errors, -LARGEST_ERROR, LARGEST_ERROR)
        slopes[:, 1:] *= WEIGHT_OF_NODES
        narrow_slopes = slopes @ output.T * (narrow > 0)
        feature_slopes = np.zeros_like(features)
        self._kernel.add_to_rows(feature_slopes, narrow_slopes @ second.T * (wide > 0), rows)
        gradients = (
            feature_slopes,
            wide.T @ narrow_slopes,
            narrow_slopes.sum(0),
            narrow.T @ slopes,
            slopes.sum(0),
        )
        for layer, gradient, mean, square in zip(self._layers, gradients, self._means, self._squares, strict=True):
            gradient += 1e-12  # or the moments of an unused weight would sink to subnormal numbers, which are slow
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            layer += rate * (mean / (np.sqrt(square) + 1e-3) - WEIGHT_DECAY * layer)
        return (errors**2).sum(0) / np.maximum(1, np.isfinite(targets).sum(0))

    def in_integers(self) -> np.ndarray:
        """In the order of the kernel's `Network`. The row of a feature that has never occurred is zero."""
        features, second, second_bias, output, output_bias = self._layers
        weight, unit = self._kernel.WEIGHT_SCALE, self._kernel.OUTPUT_SCALE // self._kernel.WEIGHT_SCALE
        parts = [
            unit * features * self._is_met[:-1, None],
            weight * second.T,
            unit * second_bias,
            weight * output.T,
            unit * np.pad(output_bias, (0, len(second_bias) - len(output_bias))),
        ]
        return np.rint(np.concatenate([part.ravel() for part in parts])).astype(np.int16)
