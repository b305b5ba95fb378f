# What the order of moves looks at. A feature is the number of a row of weights.
#
# A change here needs new weights, from training/one_card_order.

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport PLAIN_JOKER, RANKS, SUITS, TRUMPS, WHOLE_SUIT, Cards
from durak.core.rules cimport DONE, Stock
from durak.one_card.node cimport Node, attacker_of, defender_of
from durak.one_card.walk cimport BALANCES, HAND_SIZES, REFILL_KINDS, SUIT_STATES, Walk

cdef enum:
    PATTERN_CARDS = 5  # of a suit, from the top
    PATTERNS = 2 << PATTERN_CARDS
    SUIT_KINDS = 3  # plain, trumps, and plain with its joker in a hand
    PHASES = 8  # of the game: by pairs of cards left in the stock, up to seven
    STOCK_SIZES = 27
    UPCOMING_CARDS = 12
    CARD_KINDS = 8  # low, middling and high, plain or trumps; each joker

# Where the rows of each feature begin. Leads use the first ROWS rows, and replies the next.
cdef enum:
    SUIT_ROWS = 0
    JOKER_ROWS = SUIT_ROWS + SUIT_KINDS * PATTERNS
    HAND_SIZE_ROWS = JOKER_ROWS + 16
    CARD_LED_ROWS = HAND_SIZE_ROWS + PHASES * HAND_SIZES * HAND_SIZES
    PLACE_LED_ROWS = CARD_LED_ROWS + PLAIN_JOKER
    PLACE_ROWS = PLACE_LED_ROWS + RANKS * SUIT_KINDS * PATTERNS
    DETAIL_ROWS = PLACE_ROWS + RANKS * SUIT_KINDS * PATTERNS
    STOCK_SIZE_ROWS = DETAIL_ROWS + DONE
    UPCOMING_ROWS = STOCK_SIZE_ROWS + STOCK_SIZES
    HISTORY_ROWS = UPCOMING_ROWS + UPCOMING_CARDS * CARD_KINDS
    ROWS = HISTORY_ROWS + BALANCES * REFILL_KINDS

cdef enum:
    MOST_FEATURES = 1 + UPCOMING_CARDS

cdef enum:
    NO_REFILL = -1

# What is worked out once for a node, to order its leads and all their replies.
cdef struct Situation:
    Cards held  # in the hands
    Cards defender
    size_t patterns[SUITS + 1]  # the last serves the moves that have no suit
    size_t jokers
    size_t hand_sizes  # with the phase
    size_t balance

cdef struct Features:
    int count
    size_t rows[MOST_FEATURES]


cdef inline void list_patterns(Walk* walk) noexcept nogil:
    """A pattern says who holds a suit's highest cards in the hands: a bit for each from the top, then a 1 to end it.

    It is looked up by a number in base three, with a digit for each place, the ace's being the last.
    """
    cdef int places, lower, rank, pattern
    for places in range(WHOLE_SUIT + 1):
        for rank in range(RANKS):
            walk.in_base_three[places] = 3 * walk.in_base_three[places] + (places >> rank & 1)
    walk.patterns[0] = 1 << PATTERN_CARDS
    for lower in range(SUIT_STATES // 3):
        pattern = walk.patterns[lower]
        walk.patterns[3 * lower] = pattern
        walk.patterns[3 * lower + 1] = pattern >> 1
        walk.patterns[3 * lower + 2] = pattern >> 1 | 1 << PATTERN_CARDS


cdef inline void find_situation(const Walk* walk, Node node, Situation* situation) noexcept nogil:
    cdef Cards attacker = attacker_of(node), defender = defender_of(node), held = attacker | defender
    cdef int suit
    for suit in range(SUITS):
        situation.patterns[suit] = walk.patterns[
            <size_t>walk.in_base_three[held >> RANKS * suit & WHOLE_SUIT]
            + walk.in_base_three[attacker >> RANKS * suit & WHOLE_SUIT]]
    situation.patterns[0] += 2 * PATTERNS * (held >> PLAIN_JOKER & 1)
    situation.patterns[1] += 2 * PATTERNS * (held >> PLAIN_JOKER & 1)
    situation.patterns[TRUMPS] += PATTERNS
    situation.patterns[SUITS] = 0
    situation.held, situation.defender = held, defender
    situation.jokers = 4 * (attacker >> PLAIN_JOKER) + (defender >> PLAIN_JOKER)
    cdef size_t sizes = HAND_SIZES * size_of(attacker) + size_of(defender)
    situation.hand_sizes = HAND_SIZES * HAND_SIZES * min(<size_t>node.left // 2, <size_t>PHASES - 1) + sizes
    situation.balance = walk.balances[sizes]


cdef inline size_t size_of(Cards hand) noexcept nogil:
    return min(<size_t>bit_count(hand), <size_t>HAND_SIZES - 1)


cdef inline void note(Features* features, bint replying, size_t row) noexcept nogil:
    features.rows[features.count] = ROWS * replying + row
    features.count += 1


cdef inline void situation_features(
    const Walk* walk, const Situation* situation, bint replying, Py_ssize_t card, Features* features
) noexcept nogil:
    cdef int suit
    features.count = 0
    for suit in range(SUITS):
        note(features, replying, SUIT_ROWS + situation.patterns[suit])
    note(features, replying, JOKER_ROWS + situation.jokers)
    note(features, replying, HAND_SIZE_ROWS + situation.hand_sizes)
    if replying:
        note(features, replying, CARD_LED_ROWS + card)
        note(features, replying, PLACE_LED_ROWS + place_of(walk, situation, card))


cdef inline size_t place_of(const Walk* walk, const Situation* situation, Py_ssize_t move) noexcept nogil:
    """The pattern of the card's suit, and its place in that."""
    cdef size_t place = bit_count(situation.held & walk.above[move])
    return SUIT_KINDS * PATTERNS * place + situation.patterns[walk.suit[move]]


cdef inline void move_features(
    const Walk* walk, const Situation* situation, bint replying, Py_ssize_t move, Features* features
) noexcept nogil:
    """The card's place; then which reply it is, or how many answers the lead has."""
    cdef size_t detail = move if replying else bit_count(situation.defender & walk.beaters[move])
    features.count = 0
    note(features, replying, PLACE_ROWS + place_of(walk, situation, move))
    note(features, replying, DETAIL_ROWS + detail)


cdef inline void stock_features(const Stock* stock, int left, bint replying, Features* features) noexcept nogil:
    cdef int depth, card
    features.count = 0
    note(features, replying, STOCK_SIZE_ROWS + min(left, STOCK_SIZES - 1))
    for depth in range(min(left, <int>UPCOMING_CARDS)):
        card = lowest_bit(stock.undrawn[left - depth] ^ stock.undrawn[left - depth - 1])
        note(features, replying, UPCOMING_ROWS + CARD_KINDS * depth + kind_of(card))


cdef inline int kind_of(int card) noexcept nogil:
    if card >= PLAIN_JOKER:
        return CARD_KINDS - 2 + card - PLAIN_JOKER
    return 3 * (card // RANKS == TRUMPS) + card % RANKS // 3


cdef inline int refill_kind(Node node, bint beaten) noexcept nogil:
    """For a bout that has emptied a hand: whose, how, and how many pairs of cards the other is left, up to three."""
    cdef int pairs = min(3, bit_count(attacker_of(node) | defender_of(node)) // 2)
    return pairs + (6 if attacker_of(node) else 0 if beaten else 3)


cdef inline void list_balances(Walk* walk) noexcept nogil:
    cdef int sizes
    for sizes in range(HAND_SIZES * HAND_SIZES):
        walk.balances[sizes] = balance_of(sizes // HAND_SIZES, sizes % HAND_SIZES)


cdef inline size_t balance_of(int attacker, int defender) noexcept nogil:
    """Which refills lie ahead depends on who holds more cards, and on whether an odd number of bouts would use all."""
    cdef int surplus = max(0, min(BALANCES // 2 - 1, (attacker - defender + 5) >> 1))
    return 2 * surplus + (attacker + defender >> 1 & 1)


cdef inline size_t history_row(bint replying, size_t balance, int kind) noexcept nogil:
    return ROWS * replying + HISTORY_ROWS + BALANCES * kind + balance
