# Positions whose winner can be read off the cards. docs/proofs/podkidnoy.md has the proofs.

from bits cimport bit_count
from durak.core.cards cimport SUITS, Cards, jokers, most_of_a_rank, ranks_in
from durak.core.rules cimport (
    ATTACKER_OUT, BOTH_OUT_DRAWS, DEFENDER_OUT, FULL_HAND, JOKERS, MAY_TAKE, PLAY_ON, REFILL_EVERY_BOUT, SHORT_DECK,
    SHORT_FIRST_BOUT, THROW_INS, TRANSFERS, Hands, Rules, Stock, beatable_by, within,
)
from durak.throw_in.bout cimport Bout
from durak.throw_in.forcing cimport force_through_stock, forcing_cards
from durak.throw_in.parrying cimport parries, spare_of, unparried_leads

cdef enum:
    NOT_KNOWN = 3  # in place of a verdict: it would take a search to tell

cdef enum:
    SHEDDING_RULES = (
        JOKERS | THROW_INS | MAY_TAKE | REFILL_EVERY_BOUT | BOTH_OUT_DRAWS | TRANSFERS | SHORT_DECK | SHORT_FIRST_BOUT)
    STUCK_JOKER_RULES = (
        JOKERS | THROW_INS | MAY_TAKE | REFILL_EVERY_BOUT | BOTH_OUT_DRAWS | TRANSFERS | SHORT_DECK | SHORT_FIRST_BOUT)


cdef inline int evident_verdict(Rules rules, const Stock* stock, Hands hands) noexcept nogil:
    """Between bouts, in a game that is not over."""
    if is_stuck_with_joker(rules, stock, hands):
        return DEFENDER_OUT
    if not rules & THROW_INS or not within(rules, SHEDDING_RULES):
        return NOT_KNOWN
    if not hands.left:
        return endgame_verdict(rules, hands.attacker, hands.defender)
    cdef int end = force_through_stock(rules, stock, &hands)
    if end == PLAY_ON and not hands.left:
        end = endgame_verdict(rules, hands.attacker, hands.defender)
    return ATTACKER_OUT if end == ATTACKER_OUT else NOT_KNOWN  # if that line fails, another may not


cdef inline bint is_stuck_with_joker(Rules rules, const Stock* stock, Hands hands) noexcept nogil:
    """Whether the defender wins by taking every card. He has one to answer, or is about to."""
    if not rules & JOKERS or not rules & MAY_TAKE or not within(rules, STUCK_JOKER_RULES):
        return False
    cdef bint taker_never_draws = bit_count(hands.defender) + 1 >= FULL_HAND
    return (hands.attacker | (stock.undrawn[hands.left] if taker_never_draws else 0)) & jokers() != 0


cdef inline int endgame_verdict(Rules rules, Cards attacker, Cards defender) noexcept nogil:
    if (attacker | defender) & jokers():
        return NOT_KNOWN
    if sheds(attacker, forcing_cards(rules, attacker, defender), bit_count(defender)):
        return ATTACKER_OUT

    # The defender's last card beats whatever is led.
    if bit_count(defender) == 1 and not attacker & ~beatable_by(defender) and bit_count(attacker) > 1:
        return DEFENDER_OUT
    return NOT_KNOWN


cdef inline bint sheds(Cards attacker, Cards forcing, int held) noexcept nogil:
    """Whether the attacker can shed each rank behind a forcing card, and go out with the one that may remain."""
    if bit_count(ranks_in(attacker) ^ ranks_in(forcing)) > 1:
        return False
    return most_of_a_rank(attacker ^ forcing) < held or (forcing and held >= SUITS)


cdef inline bint may_be_parried(Rules rules, const Bout* bout) noexcept nogil:
    if bout.left or (bout.attacker | bout.defender) & jokers():
        return False
    return rules & THROW_INS and within(rules, SHEDDING_RULES)


cdef inline Cards hopeful_leads(Rules rules, const Bout* bout) noexcept nogil:
    """Every other lead loses."""
    if not may_be_parried(rules, bout):
        return bout.playable
    return unparried_leads(spare_of(rules, bout.attacker, bout.defender), bout.attacker, bout.room)


cdef inline bint is_parried(Rules rules, const Bout* bout) noexcept nogil:
    """Whether the defender evidently wins, with every card on the table beaten."""
    return may_be_parried(rules, bout) and parries(
        spare_of(rules, bout.attacker, bout.defender), bout.attacker, bout.playable, bout.room)
