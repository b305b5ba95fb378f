# Attacks that a defender beats with cards that he can spare, to win by shedding the rest. docs/proofs/podkidnoy.md has
# the proof. It needs an empty stock, no joker in either hand, and rules under which a hand can be shed.

from bits cimport bit_count, highest_bit
from durak.core.cards cimport RANKS, Cards, lowest_of, most_of_a_rank, of_ranks, only, ranks_in
from durak.core.rules cimport Rules, beatable_by, beaters, throw_ins
from durak.throw_in.forcing cimport forcing_cards

# The defender can shed whatever is left of his hand, so long as the bout stays within both of these.
cdef struct Spare:
    Cards cards  # his own. None if he cannot count on shedding at all
    int attacks  # how many more cards the attacker may lay


cdef inline Spare spare_of(Rules rules, Cards attacker, Cards defender) noexcept nogil:
    cdef Cards forcing = forcing_cards(rules, defender, attacker), piled = defender ^ forcing
    cdef Cards stuck_ranks = ranks_in(piled) & ~ranks_in(forcing), guarded_ranks = ranks_in(piled)
    if stuck_ranks & stuck_ranks - 1:
        return Spare(0, 0)
    guarded_ranks ^= stuck_ranks or lowest_of(guarded_ranks)  # the last rank to be shed needs no guard
    cdef Cards guards = forcing & of_ranks(guarded_ranks)
    guards &= ~(guards << RANKS | guards << 2 * RANKS | guards << 3 * RANKS)  # one of each rank
    return Spare(defender ^ guards, bit_count(attacker) - most_of_a_rank(piled) - 1)


cdef inline bint parries(Spare spare, Cards attacker, Cards playable, int room) noexcept nogil:
    """Whether each card that could join the bout has a spare answer of its own. `playable` is of whole ranks."""
    cdef Cards answers, answer, shut_out = attacker ^ playable
    cdef int card
    if not spare.cards or playable & ~beatable_by(spare.cards):
        return False
    while playable and room > 1:
        card = highest_bit(playable)
        answers = spare.cards & beaters(card)
        if not answers:
            return False
        answer = lowest_of(answers & ~of_ranks(ranks_in(shut_out)) or answers)
        spare.cards ^= answer
        playable ^= only(card) | throw_ins(shut_out, answer)
        shut_out &= ~playable
    return min(bit_count(attacker ^ shut_out), room) <= spare.attacks


cdef inline Cards unparried_leads(Spare spare, Cards attacker, int room) noexcept nogil:
    if not spare.cards:
        return attacker
    cdef Cards of_one_rank, unparried = throw_ins(attacker, attacker & ~beatable_by(spare.cards))
    cdef Cards rest = attacker ^ unparried
    while rest:
        of_one_rank = throw_ins(rest, lowest_of(rest))
        rest ^= of_one_rank
        if not parries(spare, attacker, of_one_rank, room):
            unparried |= of_one_rank
    return unparried
