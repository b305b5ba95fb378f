"""Who is seated first in a random deal."""

import pytest

from pycards import durak
from pycards.durak import arrays
from tests.cli.command import pycards


def lowest_trump(hand, trump):
    return min((card.rank for card in hand if card.suit == trump), default=None)


@pytest.mark.parametrize("rules", ["durnius", "podkidnoy deck=24"])
def test_each_reading_seats_the_same_hands_in_its_own_way(rules):
    readings = (durak.random_deals(400, 1, rules, lead=lead) for lead in ("dealt", "lowest-trump", "no-trump"))
    seen = set()
    for dealt, lowest, contest in zip(*readings, strict=True):
        first, second = (lowest_trump(hand, dealt.trump) for hand in dealt.hands)
        has_lower = second is not None and (first is None or second < first)
        alone_lacks = None if (first is None) == (second is None) else second is None
        for seated, swaps in (lowest, has_lower), (contest, has_lower if alone_lacks is None else alone_lacks):
            assert (seated.hands, seated.stock) == (dealt.hands[:: -1 if swaps else 1], dealt.stock)
        seen.add((has_lower, alone_lacks))
    assert len(seen) == 4


@pytest.mark.parametrize("lead", ["lowest-trump", "no-trump", "dealt"])
def test_the_command_deals_as_the_library_does(lead):
    expected = "".join(f"{deal}\n" for deal in durak.random_deals(30, 1, lead=lead))
    assert pycards("durak", "deal", "-n", 30, "--seed", 1, "--lead", lead) == (0, expected, "")


@pytest.mark.parametrize("deal", [durak.random_deals, arrays.random_deals])
def test_an_unknown_reading_is_refused(deal):
    with pytest.raises(ValueError, match="lead must be lowest-trump, no-trump or dealt"):
        deal(1, lead="highest")
