"""The rule sets and their switches. The kernel plays by them."""

import functools
from dataclasses import dataclass
from typing import Literal

HAND_SIZE = 6

_CHOICES = {
    "jokers": (False, True),
    "throw_ins": (False, True),
    "may_take": (False, True),
    "refill": ("when-empty", "every-bout"),
    "both_out": ("attacker", "draw"),
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A way to play Durak. Start from `DURNIUS` or `PODKIDNOY`, and change switches with `dataclasses.replace`."""

    jokers: bool = True
    """The deck has a red and a black joker."""
    throw_ins: bool = False
    """The attacker may add cards of the ranks on the table, up to six in a bout."""
    may_take: bool = False
    """The defender may take a card that could be beaten."""
    refill: Literal["when-empty", "every-bout"] = "when-empty"
    """After which bouts the players draw."""
    both_out: Literal["attacker", "draw"] = "attacker"
    """Who wins when both go out together."""

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in choices:
                raise ValueError(f"{name} must be {choices[0]!r} or {choices[1]!r}, not {getattr(self, name)!r}")

    def __str__(self) -> str:
        """The rule set's name, then the switches that differ from it: `durnius may-take=yes`."""
        words, base = (["podkidnoy"], PODKIDNOY) if self.throw_ins else (["durnius"], DURNIUS)
        for name in _CHOICES:
            if (value := getattr(self, name)) != getattr(base, name):
                setting = value if isinstance(value, str) else "yes" if value else "no"
                words.append(f"{name.replace('_', '-')}={setting}")
        return " ".join(words)


DURNIUS = Rules()
PODKIDNOY = Rules(jokers=False, throw_ins=True, may_take=True, refill="every-bout", both_out="draw")


def checked(rules: Rules) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules, such as durak.DURNIUS, not {type(rules).__name__}")
    return rules


@functools.cache
def switches(rules: Rules) -> tuple[bool, ...]:
    """The rules as the kernel takes them."""
    return tuple(getattr(rules, name) == on for name, (_, on) in _CHOICES.items())


def deck_size(rules: Rules) -> int:
    return 38 if rules.jokers else 36


def full_stock(rules: Rules) -> int:
    return deck_size(rules) - 2 * HAND_SIZE
