# Endgames whose winner can be read off the hands. docs/search-podkidnoy.md has the proofs.
#
# Each is between bouts, with cards in both hands and none in the stock.

from bits cimport bit_count
from durak.core.cards cimport SUITS, Cards, jokers, ranks_in
from durak.core.rules cimport (
    ATTACKER_OUT, BOTH_OUT_DRAWS, DEFENDER_OUT, JOKERS, MAY_TAKE, REFILL_EVERY_BOUT, SHORT_DECK, SHORT_FIRST_BOUT,
    THROW_INS, TRANSFERS, Rules, beatable_by, within,
)

cdef enum:
    NOT_KNOWN = 3  # in place of a verdict: it would take a search to tell

cdef enum:
    SHEDDING_RULES = JOKERS | THROW_INS | MAY_TAKE | REFILL_EVERY_BOUT | BOTH_OUT_DRAWS | SHORT_DECK | SHORT_FIRST_BOUT
    LAST_CARDS_RULES = SHEDDING_RULES | TRANSFERS


cdef inline int evident_verdict(Rules rules, Cards attacker, Cards defender) noexcept nogil:
    if (attacker | defender) & jokers() or not rules & THROW_INS or not within(rules, LAST_CARDS_RULES):
        return NOT_KNOWN
    cdef Cards unbeatable = attacker & ~beatable_by(defender)
    if sheds(attacker, unbeatable if within(rules, SHEDDING_RULES) else 0, bit_count(defender)):
        return ATTACKER_OUT

    # The defender's last card beats whatever is led.
    if bit_count(defender) == 1 and not unbeatable and bit_count(attacker) > 1:
        return DEFENDER_OUT
    return NOT_KNOWN


cdef inline bint sheds(Cards attacker, Cards unbeatable, int held) noexcept nogil:
    """Whether the attacker can shed each rank behind an unbeatable card, and go out with the one that may remain."""
    cdef bint has_room = bit_count(attacker ^ unbeatable) < held or (unbeatable and held >= SUITS)
    return has_room and bit_count(ranks_in(attacker) ^ ranks_in(unbeatable)) <= 1
