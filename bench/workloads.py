"""The positions that the Durak benchmarks solve."""

import dataclasses
from collections.abc import Iterable
from pathlib import Path

from pycards import durak

SEED = 2026  # not one that any weights were fitted on

RULE_SETS = {
    "durnius": durak.DURNIUS,
    "durnius --refill every-bout": dataclasses.replace(durak.DURNIUS, refill="every-bout"),
    "durnius --may-take": dataclasses.replace(durak.DURNIUS, may_take=True),
    "podkidnoy": durak.PODKIDNOY,
}


def deals(count: int, rules: durak.Rules = durak.DURNIUS, stock: int | None = None) -> list[durak.Position]:
    return list(durak.random_deals(count, SEED, rules, stock))


def eight_against_eight(count: int, rules: durak.Rules = durak.PODKIDNOY) -> list[durak.Position]:
    """Endgames, made by sharing out the top of each deal's stock."""
    return [
        durak.Position(deal.trump, [deal.hands[0] + deal.stock[:2], deal.hands[1] + deal.stock[2:4]], (), deal.rules)
        for deal in deals(count, rules)
    ]


def write(path: Path, positions: Iterable[durak.Position], copies: int = 1) -> Path:
    path.write_text("".join(f"{position}\n" for position in positions) * copies)
    return path
