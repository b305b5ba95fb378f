"""What each rule set's networks are taught, and for how long. learner.pyx explains the fields of a lesson."""

from typing import NamedTuple

SEED = 2026
LESSON = {
    "foresight": 0.6,
    "share_of_choices": 0.25,
    "weight_of_beliefs": 0.01,
    "share_of_wild_starts": 0.1,
    "share_of_endgames": 0.15,
    "share_of_sparring": 0.6,
    "weight_of_imitating": 0.01,
    "share_of_beginners": 0,
    "share_of_bold_rivals": 0,
    "share_with_history": 0,
    "nodes_between_equals": 1_000,
    "guesses": 1,
}
WITH_HISTORY = LESSON | {"share_of_sparring": 0.4, "share_of_beginners": 0.4, "share_with_history": 0.85, "guesses": 3}
WITH_BOLD_RIVALS = WITH_HISTORY | {"share_of_sparring": 0.25, "share_of_bold_rivals": 0.3, "share_of_wild_starts": 0.3}
WITH_LARGE_ENDGAMES = WITH_BOLD_RIVALS | {
    "share_of_sparring": 0.2,
    "share_of_bold_rivals": 0.12,
    "share_of_wild_starts": 0.12,
    "nodes_between_equals": 8_000,
}


class Stage(NamedTuple):
    steps: int
    games_per_step: int
    rate: float
    """At the start. It falls to nothing."""
    softness: tuple[float, float]
    """At the first step and at the last."""
    novices: tuple[int, ...] = ()
    """The steps that each is trained for. With any, some games are against weaker versions of the networks."""
    lesson: dict[str, float] = LESSON
    is_small: bool = True
    """Small networks learn by Adam, and grown ones by SOAP."""


NOVICES = (20, 40, 100)
# The first starts from noise, and the others from its small networks.
STAGES = {
    "podkidnoy": [
        Stage(16_000, 64, 2e-3, (0.02, 0.006)),
        Stage(22_000, 128, 1.5e-3, (0.01, 0.005)),
        Stage(16_000, 128, 8e-4, (0.006, 0.005), NOVICES),
        Stage(16_000, 256, 1.2e-3, (0.007, 0.004), NOVICES, WITH_HISTORY),
        Stage(10_000, 256, 7e-4, (0.005, 0.004), NOVICES, WITH_BOLD_RIVALS),
        Stage(6_000, 640, 1.2e-3, (0.005, 0.003), NOVICES, WITH_LARGE_ENDGAMES, is_small=False),
    ],
    "perevodnoy": [
        Stage(8_000, 128, 1e-3, (0.015, 0.004), NOVICES, WITH_BOLD_RIVALS),
        Stage(3_600, 640, 1e-3, (0.005, 0.003), NOVICES, WITH_LARGE_ENDGAMES, is_small=False),
    ],
    "durnius": [
        Stage(7_000, 128, 1e-3, (0.02, 0.004), NOVICES, WITH_BOLD_RIVALS),
        Stage(1_800, 1_280, 1.2e-3, (0.005, 0.003), NOVICES, WITH_LARGE_ENDGAMES, is_small=False),
    ],
}
TRIAL = [Stage(2, 100, 1e-3, (0.02, 0.005), (2,), WITH_LARGE_ENDGAMES, is_small) for is_small in (True, False)]
