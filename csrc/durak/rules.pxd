# The rules of Durak, each written once. Stepping through a game and both searches are built from these.

from libc.stdint cimport uint8_t

from bits cimport bit_count
from durak.cards cimport (
    DECK, PLAIN_JOKER, RANKS, TRUMP_JOKER, TRUMPS, Cards, jokers, of_ranks, only, outranked_by, ranks_in, whole_suit,
)

cdef enum:
    FULL_HAND = 6
    LONGEST_BOUT = 6

cdef enum Verdict:
    DEFENDER_OUT = -1
    DRAWN = 0
    ATTACKER_OUT = 1
    PLAY_ON = 2

cdef struct Rules:
    bint jokers
    bint throw_ins
    bint may_take
    bint refill_every_bout
    bint both_out_draws

# Bottom card first, so that drawing changes nothing but the number of cards left.
cdef struct Stock:
    uint8_t cards[DECK]


cdef inline Cards leads(Cards hand) noexcept nogil:
    """The cards that may open a bout. An attacker who has none loses."""
    return hand & ~jokers()


cdef inline Cards beaters(int card) noexcept nogil:
    """The cards that beat one which is not a joker."""
    cdef int suit = card // RANKS
    cdef Cards higher = ~<Cards>1 << card
    cdef Cards plain_joker = only(PLAIN_JOKER) if suit < 2 else 0
    return (whole_suit(suit) | whole_suit(TRUMPS)) & higher | only(TRUMP_JOKER) | plain_joker


cdef inline Cards beatable_by(Cards hand) noexcept nogil:
    """The same rule for a whole hand at once: the cards that some card of it beats."""
    cdef Cards beatable = outranked_by(hand)
    beatable |= (only(TRUMPS * RANKS) - 1) * (hand & whole_suit(TRUMPS) != 0)
    beatable |= (only(2 * RANKS) - 1) * (hand >> PLAIN_JOKER & 1)
    return beatable | (only(PLAIN_JOKER) - 1) * (hand >> TRUMP_JOKER)


cdef inline bint can_take(const Rules* rules, Cards answers) noexcept nogil:
    """Whether a defender may take a card, given the cards in his hand that would beat it."""
    return rules.may_take or not answers


cdef inline int bout_limit(const Rules* rules, Cards defender) noexcept nogil:
    """The most attack cards in a bout, given the defender's hand as it begins."""
    return min(<int>LONGEST_BOUT, bit_count(defender)) if rules.throw_ins else 1


cdef inline Cards throw_ins(Cards attacker, Cards table) noexcept nogil:
    """The cards that the attacker may add to those on the table, while the bout is under its limit."""
    return attacker & of_ranks(ranks_in(table))


cdef inline bint time_to_draw(const Rules* rules, Cards attacker, Cards defender) noexcept nogil:
    """Whether the players draw after a bout that leaves them these hands."""
    return rules.refill_every_bout or not attacker or not defender


cdef inline int cards_to_draw(int left, Cards hand) noexcept nogil:
    return min(left, max(0, FULL_HAND - bit_count(hand)))


cdef inline int draw_up(const Stock* stock, int left, Cards* hand) noexcept nogil:
    cdef int _
    for _ in range(cards_to_draw(left, hand[0])):
        left -= 1
        hand[0] |= only(stock.cards[left])
    return left


cdef inline int refill(
    const Rules* rules, const Stock* stock, int left, Cards* attacker, Cards* defender
) noexcept nogil:
    """Draw after a bout, if it is time to, and return how many cards the stock then has left."""
    if left and time_to_draw(rules, attacker[0], defender[0]):
        return draw_up(stock, draw_up(stock, left, attacker), defender)
    return left


cdef inline Verdict verdict(const Rules* rules, Cards attacker, Cards defender) noexcept nogil:
    """Who has gone out, and so won, after a bout and its refill."""
    if not attacker:
        return DRAWN if not defender and rules.both_out_draws else ATTACKER_OUT
    return PLAY_ON if defender else DEFENDER_OUT
