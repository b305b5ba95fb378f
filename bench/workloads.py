"""The positions that the Durak benchmarks solve."""

import dataclasses
import random
from collections.abc import Iterable
from pathlib import Path

from pycards import durak

SEED = 2026  # not one that any weights were fitted on

RULE_SETS = {
    "durnius": durak.DURNIUS,
    "durnius --refill every-bout": dataclasses.replace(durak.DURNIUS, refill="every-bout"),
    "durnius --may-take": dataclasses.replace(durak.DURNIUS, may_take=True),
    "durnius --may-take, without jokers": dataclasses.replace(durak.DURNIUS, may_take=True, jokers=False),
    "podkidnoy": durak.PODKIDNOY,
    "podkidnoy --deck 24": dataclasses.replace(durak.PODKIDNOY, deck=24),
    "perevodnoy": durak.PEREVODNOY,
}


def deals(count: int, rules: durak.Rules = durak.DURNIUS, stock: int | None = None) -> list[durak.Position]:
    return list(durak.random_deals(count, SEED, rules, stock))


def eight_against_eight(count: int, rules: durak.Rules = durak.PODKIDNOY) -> list[durak.Position]:
    """Endgames, made by sharing out the top of each deal's stock."""
    return [
        durak.Position(deal.trump, [deal.hands[0] + deal.stock[:2], deal.hands[1] + deal.stock[2:4]], (), deal.rules)
        for deal in deals(count, rules)
    ]


def lopsided(count: int) -> list[durak.Position]:
    """Podkidnoy endgames of 14 to 24 cards against 1 to 6, as games against a weak player end."""
    chance, endgames = random.Random(SEED), []
    for deal in deals(count, durak.PODKIDNOY):
        many, few = chance.randint(14, 24), chance.randint(1, 6)
        cards = chance.sample([*deal.hands[0], *deal.hands[1], *deal.stock], many + few)
        hands = cards[:many], cards[many:]
        endgames.append(durak.Position(deal.trump, hands, (), deal.rules, attacker=chance.randrange(2)))
    return endgames


def write(path: Path, positions: Iterable[durak.Position], copies: int = 1) -> Path:
    path.write_text("".join(f"{position}\n" for position in positions) * copies)
    return path
