# Endgames whose winner can be read off the hands. docs/search-podkidnoy.md has the proofs.

from bits cimport bit_count
from durak.cards cimport TRUMPS, WHOLE_SUIT, SUITS, Cards, jokers, of_ranks, ranks_in, whole_suit
from durak.rules cimport ATTACKER_OUT, DEFENDER_OUT, PLAY_ON


cdef inline Cards outranked_by(Cards hand) noexcept nogil:
    """The cards below the hand's highest of their suit. The masks keep each shift from crossing into another suit."""
    cdef Cards below = (hand & of_ranks(WHOLE_SUIT - 1)) >> 1
    below |= below >> 1 & of_ranks(WHOLE_SUIT >> 1)
    below |= below >> 2 & of_ranks(WHOLE_SUIT >> 2)
    return below | below >> 4 & of_ranks(WHOLE_SUIT >> 4)


cdef inline Cards beatable_by(Cards hand) noexcept nogil:
    """The cards that the hand can beat without a joker."""
    cdef Cards plain = of_ranks(WHOLE_SUIT) ^ whole_suit(TRUMPS)
    return outranked_by(hand) | (plain if hand & whole_suit(TRUMPS) else 0)


cdef inline int evident_verdict(Cards attacker, Cards defender) noexcept nogil:
    """Who wins between bouts, with cards in both hands and none in the stock; PLAY_ON if it takes a search to tell."""
    if (attacker | defender) & jokers():
        return PLAY_ON
    cdef Cards beatable = attacker & beatable_by(defender)
    cdef Cards unbeatable = attacker ^ beatable
    cdef int held = bit_count(defender)

    # The attacker sheds each rank behind an unbeatable card, and goes out with the one rank that may remain.
    cdef bint has_room = bit_count(beatable) < held or (unbeatable and held >= SUITS)
    if has_room and bit_count(ranks_in(attacker) ^ ranks_in(unbeatable)) <= 1:
        return ATTACKER_OUT

    # The defender's last card beats whatever is led.
    if held == 1 and not unbeatable and bit_count(attacker) > 1:
        return DEFENDER_OUT
    return PLAY_ON
