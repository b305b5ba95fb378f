# A position in the search for one-card bouts, the moves worth trying in it, and where they lead.

from libc.stdint cimport uint8_t, uint64_t

from bits cimport bit_count
from durak.core.cards cimport DECK, PLAIN_JOKER, RANKS, SIXES, SUITS, Cards, jokers, only, whole_suit
from durak.core.rules cimport (
    BOTH_OUT_DRAWS, JOKERS, MOVES, REFILL_EVERY_BOUT, SHORT_DECK, Hands, Moves, beatable_by, beaters, leads, within,
)
from durak.core.search cimport Search
from durak.core.state cimport State, in_play

# A lead that may be taken stays in play, so it has no twin.
cdef enum:
    TWIN_LEAD_RULES = JOKERS | REFILL_EVERY_BOUT | BOTH_OUT_DRAWS | SHORT_DECK

# While a card is on the table, the attacker is without it.
ctypedef Hands Node

cdef struct Walk

# Shown every choice that the search is about to order; training/one_card_order fits the weights on what it sees.
ctypedef void (*Observer)(Walk* walk, Node node, int card, Moves moves) noexcept nogil

# What every node needs, behind one pointer.
cdef struct Walk:
    Search search
    bint last_attacker_wins_draw

    Cards beaters[PLAIN_JOKER]
    Cards above[MOVES]  # in the move's own suit
    uint8_t suit[MOVES]  # SUITS, for a move that has none

    uint64_t stock_and_gaps[DECK + 1]

    const uint8_t* weights
    Observer observer


cdef inline void prepare_moves(Walk* walk) noexcept nogil:
    cdef int card
    for card in range(PLAIN_JOKER):
        walk.beaters[card] = beaters(card)
        walk.above[card] = beaters(card) & whole_suit(card // RANKS)
        walk.suit[card] = card // RANKS
    for card in range(PLAIN_JOKER, MOVES):
        walk.above[card] = 0
        walk.suit[card] = SUITS


cdef inline bint attacks_last(const State* state) noexcept nogil:
    """Whether the attacker attacks last in any game that is drawn.

    A draw discards every card, two in each bout that is beaten, and only such bouts swap the roles.
    """
    return in_play(state) // 2 % 2


cdef inline Cards upper_twins(const Walk* walk, Node node, Cards cards) noexcept nogil:
    """Those of `cards` whose next lower card still in play, in the same suit, is one of `cards` too."""
    cdef Cards ends = <Cards>SIXES << (RANKS - 1) | jokers()
    cdef Cards discarded = ~(node.attacker | node.defender | walk.search.stock.undrawn[node.left] | ends)
    # Adding one just above a card carries across the discarded cards, up to the next one in play.
    return (2 * (cards & ~ends) + discarded) & cards


cdef inline Cards distinct_leads(const Walk* walk, Node node) noexcept nogil:
    """The leads, less those that repeat a twin's result."""
    cdef Cards cards = leads(node.attacker)
    if not within(walk.search.rules, TWIN_LEAD_RULES):
        return cards
    return cards & ~(upper_twins(walk, node, cards) & beatable_by(node.defender))


cdef inline bint runs_out(Node node) noexcept nogil:
    """Whether the attacker wins by leading cards that must be taken, lowest first, and then his last card."""
    if node.left:
        return False
    return (node.attacker == leads(node.attacker)) & (bit_count(node.attacker) > 1) & (
        bit_count(node.attacker & beatable_by(node.defender)) <= 1)


cdef inline Node after_lead(Node node, Py_ssize_t card) noexcept nogil:
    return Hands(node.attacker ^ only(card), node.defender, node.left)
