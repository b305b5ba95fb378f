# Leads that the defender can only take. An attacker with enough of them plays on alone, through the stock too.
# docs/proofs/podkidnoy.md has the proof.

from bits cimport bit_count
from durak.core.cards cimport RANKS, TRUMPS, Cards, lowest_of, of_ranks, ranks_in, whole_suit
from durak.core.rules cimport PLAY_ON, TRANSFERS, Hands, Rules, Stock, beatable_by, end_bout, leads, throw_ins


cdef inline Cards forcing_cards(Rules rules, Cards hand, Cards rival) noexcept nogil:
    """A rival who may transfer is forced only by a rank that he lacks, and by just one card of it."""
    cdef Cards unbeatable = leads(hand) & ~beatable_by(rival)
    if not rules & TRANSFERS:
        return unbeatable
    unbeatable &= ~of_ranks(ranks_in(rival))
    return unbeatable & ~(unbeatable >> RANKS | unbeatable >> 2 * RANKS | unbeatable >> 3 * RANKS)


cdef inline int force_through_stock(Rules rules, const Stock* stock, Hands* hands) noexcept nogil:
    """While there is a stock, lead the lowest forcing card and pile its mates on. Returns as `end_bout` does."""
    cdef Cards forcing, card, pile
    cdef int end = PLAY_ON
    while end == PLAY_ON and hands.left:
        forcing = forcing_cards(rules, hands.attacker, hands.defender)
        if not forcing:
            break
        card = lowest_of(forcing & of_ranks(lowest_of(ranks_in(forcing & ~whole_suit(TRUMPS) or forcing))))
        pile = card | throw_ins(hands.attacker & ~forcing, card)
        while bit_count(pile) > bit_count(hands.defender):
            pile ^= lowest_of(pile ^ card)
        hands.attacker ^= pile
        hands.defender |= pile
        end = end_bout(rules, stock, hands, False)
    return end
