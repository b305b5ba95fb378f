# A position in the search for one-card bouts, and where its moves lead.
#
# Only the order of a suit's cards matters, so the cards in play are renamed to be the highest of their suits: when one
# is discarded, those below it move up a place. Positions that differ only in which ranks are gone are then equal.
#
#     a suit, low to high    6 7 8 9 T J Q K A        a: the attacker's    s: in the stock
#     as dealt               . a . s d . . a .        d: the defender's    .: discarded
#     as a node              . . . . . a s d a

from bits cimport bit_count, map_bits
from durak.core.cards cimport PLAIN_JOKER, RANKS, SIXES, Cards, jokers, only, whole_suit
from durak.core.rules cimport (
    BOTH_OUT_DRAWS, JOKERS, REFILL_EVERY_BOUT, SHORT_DECK, Hands, Rules, Stock, beatable_by, cards_to_draw, leads,
    within,
)

# A lead that may be taken stays in play, so no other card is equivalent to it.
cdef enum:
    EQUIVALENT_LEAD_RULES = JOKERS | REFILL_EVERY_BOUT | BOTH_OUT_DRAWS | SHORT_DECK

# Two words hold three sets, and are the node's key as they are. A card on the table is in neither.
cdef struct Node:
    Cards attacker_and_stock
    Cards defender_and_stock
    Py_ssize_t left  # in the stock


cdef inline Cards attacker_of(Node node) noexcept nogil:
    return node.attacker_and_stock & ~node.defender_and_stock


cdef inline Cards defender_of(Node node) noexcept nogil:
    return node.defender_and_stock & ~node.attacker_and_stock


cdef inline Cards in_play_at(Node node) noexcept nogil:
    return node.attacker_and_stock | node.defender_and_stock


cdef inline Cards below_in_suit(int card) noexcept nogil:
    return whole_suit(card // RANKS) & only(card) - 1 if card < PLAIN_JOKER else 0


cdef inline Node moved_up(Node node, Cards places) noexcept nogil:
    """Adding a set's own bits to it doubles them, which moves each up a place."""
    node.attacker_and_stock += node.attacker_and_stock & places
    node.defender_and_stock += node.defender_and_stock & places
    return node


cdef inline Node node_of(const Stock* stock, Hands hands) noexcept nogil:
    cdef Node node = Node(
        hands.attacker | stock.undrawn[hands.left], hands.defender | stock.undrawn[hands.left], hands.left)
    cdef Cards in_play = in_play_at(node), places = in_play & jokers()
    cdef int suit
    for suit in range(PLAIN_JOKER // RANKS):
        places |= whole_suit(suit) & ~(whole_suit(suit) >> bit_count(in_play & whole_suit(suit)))
    node.attacker_and_stock = map_bits(node.attacker_and_stock, in_play, places)
    node.defender_and_stock = map_bits(node.defender_and_stock, in_play, places)
    return node


cdef inline Node refilled(const Stock* stock, Node node) noexcept nogil:
    """The stock's cards have been renamed too, but are in the same order as they were."""
    cdef Py_ssize_t between = node.left - cards_to_draw(node.left, attacker_of(node))
    cdef Py_ssize_t left = between - cards_to_draw(between, defender_of(node))
    cdef Cards before = stock.undrawn[node.left], renamed = node.attacker_and_stock & node.defender_and_stock
    node.defender_and_stock ^= map_bits(before ^ stock.undrawn[between], before, renamed)
    node.attacker_and_stock ^= map_bits(stock.undrawn[between] ^ stock.undrawn[left], before, renamed)
    node.left = left
    return node


cdef inline Node turned(Node node) noexcept nogil:
    return Node(node.defender_and_stock, node.attacker_and_stock, node.left)


cdef inline Cards upper_equivalents(Cards cards) noexcept nogil:
    """Those of `cards` that lie just above another of them, in the same suit."""
    return cards & cards << 1 & ~(<Cards>SIXES | jokers())


cdef inline Cards upper_leads(Rules rules, Cards cards) noexcept nogil:
    """The leads that are equivalent to a lower one, provided that the defender can beat them."""
    return upper_equivalents(cards) if within(rules, EQUIVALENT_LEAD_RULES) else 0


cdef inline Cards run_above(Py_ssize_t card, Cards cards) noexcept nogil:
    """Those of `cards` that follow the card without a gap. An addition carries through just these."""
    return cards & ~(cards + 2 * only(card))


cdef inline bint runs_out(Node node) noexcept nogil:
    """Whether, with no stock, the attacker wins by leading cards that must be taken, and then his last card."""
    cdef Cards attacker = node.attacker_and_stock
    return (attacker == leads(attacker)) & (attacker & attacker - 1 != 0) & (
        bit_count(attacker & beatable_by(node.defender_and_stock)) <= 1)
