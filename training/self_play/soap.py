"""SOAP (Vyas and others, 2024): Adam's steps, taken along the principal axes of a matrix's gradients.

Features that come together have gradients that point alike. That slows plain Adam, which scales each weight by itself.
"""

import numpy as np

from training.self_play.weights import Floats

STEPS_WATCHED = 20  # before the first axes are found
STEPS_BETWEEN_AXES = 100
KEPT, KEPT_SQUARE, FLOOR = 0.9, 0.995, 1e-3


class Soap:
    def __init__(self, rows: int, columns: int) -> None:
        self.steps = 0
        self.spreads = [np.zeros((size, size), np.float32) for size in (rows, columns)]
        self.left, self.right = (np.eye(size, dtype=np.float32) for size in (rows, columns))
        self.means, self.squares = np.zeros((2, rows, columns), np.float32)

    def direction(self, gradient: Floats) -> Floats:
        """Where to step, at a rate of 1."""
        self.steps += 1
        if self.steps % 2:  # which is often enough, and saves a tenth of the time
            for spread, side in zip(self.spreads, (gradient, gradient.T), strict=True):
                spread *= KEPT_SQUARE
                spread += side @ side.T
        if self.steps < STEPS_WATCHED:
            return np.zeros_like(gradient)
        if self.steps % STEPS_BETWEEN_AXES == STEPS_WATCHED:
            self.find_axes()
        turned = self.left.T @ gradient @ self.right
        self.means += (1 - KEPT) * (turned - self.means)
        self.squares += max(1 - KEPT_SQUARE, 1 / (self.steps + 1 - STEPS_WATCHED)) * (turned * turned - self.squares)
        return self.left @ (self.means / (np.sqrt(self.squares) + FLOOR)) @ self.right.T

    def find_axes(self) -> None:
        left, right = (np.linalg.eigh(spread)[1] for spread in self.spreads)
        turn_left, turn_right = left.T @ self.left, self.right.T @ right
        self.means = turn_left @ self.means @ turn_right
        self.squares = turn_left**2 @ self.squares @ turn_right**2
        self.left, self.right = left, right
