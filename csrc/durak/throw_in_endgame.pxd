# Endgames whose winner can be read off the hands. docs/search-podkidnoy.md has the proofs.

from bits cimport bit_count
from durak.cards cimport SUITS, Cards, jokers, ranks_in
from durak.rules cimport ATTACKER_OUT, DEFENDER_OUT, PLAY_ON, beatable_by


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
