"""The rule sets with their switches, and the ways in which a game can end. The kernel plays by them."""

import dataclasses
import enum
import functools
from dataclasses import dataclass
from typing import Any, Literal

from pycards.durak.kernel import deck_numbers
from pycards.text import quote

HAND_SIZE = 6

# Each switch, off and on, in the order of the kernel's bits.
_CHOICES: dict[str, tuple[Any, Any]] = {
    "jokers": (False, True),
    "throw_ins": (False, True),
    "may_take": (False, True),
    "refill": ("when-empty", "every-bout"),
    "both_out": ("attacker", "draw"),
    "transfers": (False, True),
    "deck": (36, 24),
    "first_bout": (6, 5),
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A way to play Durak. Start from a named set such as `PODKIDNOY`, and change it with `dataclasses.replace`."""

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
    # Pickles from before these three existed get the defaults, since those are attributes of the class.
    transfers: bool = False
    """A defender who has beaten nothing may pass the attack on, by adding a card of its rank."""
    deck: Literal[36, 24] = 36
    """The cards besides jokers: six to ace, or nine to ace."""
    first_bout: Literal[6, 5] = 6
    """The most attack cards in a bout while no card has been discarded."""

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in choices:
                raise ValueError(f"{name} must be {choices[0]!r} or {choices[1]!r}, not {getattr(self, name)!r}")
        if self.transfers and not (self.throw_ins and self.may_take):
            raise ValueError("transfers need throw-ins and a defender who may take, as in perevodnoy")
        if self.deck == 24 and self.jokers:
            raise ValueError("the 24-card deck has no jokers, so it needs rules without them, such as podkidnoy")
        if self.first_bout == 5 and not self.throw_ins:
            raise ValueError("a first bout of 5 cards needs rules with throw-ins, such as podkidnoy")

    def __str__(self) -> str:
        """The rule set's name, then the switches that differ from it: `durnius may-take=yes`."""
        name = "perevodnoy" if self.transfers else "podkidnoy" if self.throw_ins else "durnius"
        changed = [switch for switch in _CHOICES if getattr(self, switch) != getattr(_NAMED[name], switch)]
        return " ".join([name, *(_setting(switch, getattr(self, switch)) for switch in changed)])

    @staticmethod
    def named(text: str) -> "Rules":
        """The rules for which `str` gives this text, such as `podkidnoy deck=24`."""
        if not isinstance(text, str):
            raise TypeError(f"expected the name of a rule set, not {type(text).__name__}")
        name, *words = text.lower().split() or [""]
        if name not in _NAMED:
            raise ValueError(f"the rules must be durnius, podkidnoy or perevodnoy, not {quote(name)}")
        settings = {
            _setting(switch, value): (switch, value) for switch, choices in _CHOICES.items() for value in choices
        }
        changes: dict[str, Any] = {}
        for word in words:
            if word not in settings:
                raise ValueError(f"{quote(word)} is not a switch of the rules, which are: {' '.join(settings)}")
            switch, value = settings[word]
            if changes.setdefault(switch, value) != value:
                raise ValueError(f"{word} contradicts {_setting(switch, changes[switch])}")
        return dataclasses.replace(_NAMED[name], **changes)


DURNIUS = Rules()
PODKIDNOY = Rules(jokers=False, throw_ins=True, may_take=True, refill="every-bout", both_out="draw")
PEREVODNOY = dataclasses.replace(PODKIDNOY, transfers=True)

_NAMED = {"durnius": DURNIUS, "podkidnoy": PODKIDNOY, "perevodnoy": PEREVODNOY}


class Outcome(enum.StrEnum):
    """Who wins. It names a seat, whoever is to move: FIRST is player 0."""

    FIRST = "1"
    SECOND = "2"
    DRAW = "draw"
    UNKNOWN = "unknown"
    """The search was stopped by its limit."""

    @property
    def winner(self) -> int | None:
        """The winning seat, if there is one."""
        return {Outcome.FIRST: 0, Outcome.SECOND: 1}.get(self)


OUTCOMES = tuple(Outcome)  # by the kernel's numbers
# The first player's. Each has a decimal point, since some readers settle a column's type by its first rows.
SCORES = {Outcome.FIRST: 1.0, Outcome.SECOND: 0.0, Outcome.DRAW: 0.5}


def checked(rules: Rules | str) -> Rules:
    """The rules themselves, from a `Rules` or from what `str` gives for one."""
    if isinstance(rules, str):
        return Rules.named(rules)
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules or its name, such as 'podkidnoy', not {type(rules).__name__}")
    return rules


def _setting(switch: str, value: object) -> str:
    choices = _CHOICES[switch]
    words = ("no", "yes") if choices == (False, True) else choices
    return f"{switch.replace('_', '-')}={words[choices.index(value)]}"


@functools.cache
def switches(rules: Rules) -> int:
    """The rules as the kernel takes them."""
    return sum(1 << bit for bit, (name, (_, on)) in enumerate(_CHOICES.items()) if getattr(rules, name) == on)


@functools.cache
def deck_of(rules: Rules) -> bytes:
    """The numbers of the cards in a full deal, rising."""
    return deck_numbers(switches(rules))


def deck_size(rules: Rules) -> int:
    return len(deck_of(rules))


def full_stock(rules: Rules) -> int:
    return deck_size(rules) - 2 * HAND_SIZE
