"""The result of a match, and how far it can be trusted."""

import math
from dataclasses import dataclass

_Z = 1.96  # for 95%


@dataclass(frozen=True, slots=True)
class MatchResult:
    """The first player's games."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    by_deal: tuple[int, ...] = (0, 0, 0, 0, 0)
    """How many deals gave him 0, 0.5, 1, 1.5 and 2 points from their two games."""

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """From 0 to 1. A draw is a half."""
        return (self.wins + self.draws / 2) / self.games if self.games else 0.5

    @property
    def interval(self) -> tuple[float, float]:
        """The score's 95% interval. A deal's two games share their luck, so they count as one observation.

        About two lost and two won deals are added first, as in the Agresti-Coull interval, so that a short or one-sided
        match does not look certain.
        """
        observed = [(half_points / 4, count) for half_points, count in enumerate(self.by_deal)]
        weighted = [*observed, (0, _Z**2 / 2), (1, _Z**2 / 2)]
        total = sum(weight for _, weight in weighted)
        mean = sum(score * weight for score, weight in weighted) / total
        variance = sum((score - mean) ** 2 * weight for score, weight in weighted) / total
        margin = _Z * math.sqrt(variance / total)
        return max(0.0, mean - margin), min(1.0, mean + margin)

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.score:.1%} (95% interval {low:.1%} to {high:.1%}) in {self.games:,} games:"
            f" {self.wins:,} won, {self.draws:,} drawn, {self.losses:,} lost"
        )


def with_deal(result: MatchResult, half_points: list[int]) -> MatchResult:
    """The result after one more deal, whose two games each gave 0, 1 or 2 half points."""
    return MatchResult(
        result.wins + half_points.count(2),
        result.draws + half_points.count(1),
        result.losses + half_points.count(0),
        tuple(count + (total == sum(half_points)) for total, count in enumerate(result.by_deal)),
    )
