# The rules of Durak. Stepping through a game and both searches are built from these.

from libc.stdint cimport uint64_t

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport (
    DECK, PLAIN_JOKER, RANKS, SUITS, TRUMP_JOKER, TRUMPS, Cards, jokers, of_ranks, only, outranked_by, ranks_in,
    whole_suit,
)

# Rules are a set of these switches, which are in the order of the fields of the Python class.
cdef enum:
    JOKERS = 1 << 0
    THROW_INS = 1 << 1
    MAY_TAKE = 1 << 2
    REFILL_EVERY_BOUT = 1 << 3
    BOTH_OUT_DRAWS = 1 << 4
    TRANSFERS = 1 << 5
    SHORT_DECK = 1 << 6
    SHORT_FIRST_BOUT = 1 << 7

ctypedef unsigned int Rules

cdef enum:
    FULL_HAND = 6
    LONGEST_BOUT = 6
    LONGEST_SHORT_BOUT = 5
    NINE_TO_ACE = 0b111111000

# A move is a card or one of these. A set of moves is a set of cards with a few more bits.
cdef enum:
    NO_MOVE = -1
    TAKE = DECK
    DONE = DECK + 1  # the attacker adds no more
    TRANSFER = DECK + 2  # plus the card's suit; its rank is the one on the table
    MOVES = TRANSFER + SUITS

ctypedef uint64_t Moves

cdef enum Verdict:
    DEFENDER_OUT = -1
    DRAWN = 0
    ATTACKER_OUT = 1
    PLAY_ON = 2

# In any one question, one player needs a win, and a draw will do for the other.
cdef enum Side:
    NEITHER
    NEEDS_WIN
    NEEDS_DRAW

# Within one deal, this is all that tells one position between bouts from another.
cdef struct Hands:
    Cards attacker
    Cards defender
    Py_ssize_t left  # in the stock

cdef struct Stock:
    Cards undrawn[DECK + 1]  # the cards in it, by how many are left


cdef inline bint within(Rules rules, Rules covered) noexcept nogil:
    """Whether a proof holds that allows for the `covered` switches, on or off. A new switch is in no proof."""
    return not rules & ~covered


cdef inline bint may_repeat(Rules rules) noexcept nogil:
    """Under these switches each bout either discards cards or leaves the same attacker fewer, so no position can."""
    return not within(
        rules, JOKERS | THROW_INS | MAY_TAKE | REFILL_EVERY_BOUT | BOTH_OUT_DRAWS | SHORT_DECK | SHORT_FIRST_BOUT)


cdef inline Cards whole_deck(Rules rules) noexcept nogil:
    cdef Cards ranked = of_ranks(NINE_TO_ACE) if rules & SHORT_DECK else only(PLAIN_JOKER) - 1
    return ranked | jokers() if rules & JOKERS else ranked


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
    """The same rule for a whole hand at once: the cards that some card of it beats. A test holds the two together."""
    cdef Cards beatable = outranked_by(hand)
    beatable |= (only(TRUMPS * RANKS) - 1) * (hand & whole_suit(TRUMPS) != 0)
    beatable |= (only(2 * RANKS) - 1) * (hand >> PLAIN_JOKER & 1)
    return beatable | (only(PLAIN_JOKER) - 1) * (hand >> TRUMP_JOKER)


cdef inline Moves replies(Rules rules, Cards answers) noexcept nogil:
    """A defender's moves other than transfers, given the cards in his hand that would beat the attack."""
    return answers | only(TAKE) if rules & MAY_TAKE or not answers else answers


cdef inline int bout_limit(Rules rules, Cards defender, int in_play) noexcept nogil:
    """The most attack cards in a bout, given what the defender held as it began and how many are not discarded."""
    if not rules & THROW_INS:
        return 1
    if rules & SHORT_FIRST_BOUT and in_play == bit_count(whole_deck(rules)):
        return min(<int>LONGEST_SHORT_BOUT, bit_count(defender))
    return min(<int>LONGEST_BOUT, bit_count(defender))


cdef inline Cards throw_ins(Cards hand, Cards table) noexcept nogil:
    """The cards that may join those on the table, while the bout is under its limit."""
    return hand & of_ranks(ranks_in(table))


cdef inline Moves transfers(Rules rules, Cards attacker, Cards defender, Cards table) noexcept nogil:
    """The ways in which a defender who has beaten nothing may pass the attack on."""
    cdef Moves moves = 0
    if not rules & TRANSFERS or bit_count(attacker) <= bit_count(table):
        return 0
    cdef Cards cards = throw_ins(defender, table)
    while cards:
        moves |= only(TRANSFER + lowest_bit(cards) // RANKS)
        cards &= cards - 1
    return moves


cdef inline int transferring_card(int move, Cards table) noexcept nogil:
    return (move - TRANSFER) * RANKS + lowest_bit(table) % RANKS


cdef inline bint time_to_draw(Rules rules, Cards attacker, Cards defender, Py_ssize_t left) noexcept nogil:
    """Whether the players draw after a bout that leaves them these hands. If not, the game goes on."""
    return rules & REFILL_EVERY_BOUT and left != 0 or not attacker or not defender


cdef inline Py_ssize_t cards_to_draw(Py_ssize_t left, Cards hand) noexcept nogil:
    return min(left, max(0, FULL_HAND - bit_count(hand)))


cdef inline void draw_up(const Stock* stock, Py_ssize_t* left, Cards* hand) noexcept nogil:
    cdef Py_ssize_t before = left[0]
    left[0] -= cards_to_draw(before, hand[0])
    hand[0] |= stock.undrawn[before] ^ stock.undrawn[left[0]]


cdef inline Verdict verdict(Rules rules, Cards attacker, Cards defender) noexcept nogil:
    """Who has gone out, and so won, after a bout and its refill."""
    if not attacker:
        return DRAWN if not defender and rules & BOTH_OUT_DRAWS else ATTACKER_OUT
    return PLAY_ON if defender else DEFENDER_OUT


cdef inline Verdict end_bout(Rules rules, const Stock* stock, Hands* hands, bint beaten) noexcept nogil:
    """Draw if it is time to, and see who is out. If the game goes on, a defender who has beaten attacks next.

    The cards of a bout that was not beaten are in the defender's hand already. The search for one-card bouts, which
    renames its cards, has a second form of this, built from the same parts.
    """
    cdef Verdict end
    if time_to_draw(rules, hands.attacker, hands.defender, hands.left):
        draw_up(stock, &hands.left, &hands.attacker)
        draw_up(stock, &hands.left, &hands.defender)
        end = verdict(rules, hands.attacker, hands.defender)
        if end != PLAY_ON:
            return end
    if beaten:
        hands.attacker, hands.defender = hands.defender, hands.attacker
    return PLAY_ON
