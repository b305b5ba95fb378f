# Endgames whose winner can be read off the hands. docs/proofs/podkidnoy.md has the proofs.

from bits cimport bit_count
from durak.core.cards cimport SUITS, Cards, jokers, most_of_a_rank, ranks_in
from durak.core.rules cimport (
    ATTACKER_OUT, BOTH_OUT_DRAWS, DEFENDER_OUT, JOKERS, MAY_TAKE, REFILL_EVERY_BOUT, SHORT_DECK, SHORT_FIRST_BOUT,
    THROW_INS, TRANSFERS, Rules, beatable_by, within,
)
from durak.throw_in.bout cimport Bout
from durak.throw_in.parrying cimport parries, spare_of, unparried_leads

cdef enum:
    NOT_KNOWN = 3  # in place of a verdict: it would take a search to tell

cdef enum:
    SHEDDING_RULES = JOKERS | THROW_INS | MAY_TAKE | REFILL_EVERY_BOUT | BOTH_OUT_DRAWS | SHORT_DECK | SHORT_FIRST_BOUT
    LAST_CARDS_RULES = SHEDDING_RULES | TRANSFERS


cdef inline int evident_verdict(Rules rules, Cards attacker, Cards defender) noexcept nogil:
    """Between bouts, with cards in both hands and none in the stock."""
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
    if bit_count(ranks_in(attacker) ^ ranks_in(unbeatable)) > 1:
        return False
    return most_of_a_rank(attacker ^ unbeatable) < held or (unbeatable and held >= SUITS)


cdef inline bint may_be_parried(Rules rules, const Bout* bout) noexcept nogil:
    if bout.left or (bout.attacker | bout.defender) & jokers():
        return False
    return rules & THROW_INS and within(rules, SHEDDING_RULES)


cdef inline Cards hopeful_leads(Rules rules, const Bout* bout) noexcept nogil:
    """Every other lead loses."""
    return unparried_leads(bout.attacker, bout.defender, bout.room) if may_be_parried(rules, bout) else bout.playable


cdef inline bint is_parried(Rules rules, const Bout* bout) noexcept nogil:
    """Whether the defender evidently wins, with every card on the table beaten."""
    return may_be_parried(rules, bout) and parries(
        spare_of(bout.attacker, bout.defender), bout.attacker, bout.playable, bout.room)
