# The order of moves. It changes how long the search takes, never its answer.
#
# The situation is a point in a small space, and so is each move; the nearest move goes first. A point is a sum of rows
# of weights, one row for each feature. training/one_card_order fits the weights so that the search takes few nodes.

from libc.stdint cimport uint8_t, uint32_t

from bits cimport LANES, Vector, bit_count, extract_bits, lowest_bit, vector_at, vector_distance, vector_sum
from durak.core.cards cimport PLAIN_JOKER, RANKS, SUITS, TRUMPS, Cards, whole_suit
from durak.core.rules cimport DONE, MAY_TAKE, Moves
from durak.one_card.node cimport Node, Walk

cdef enum:
    PATTERN_CARDS = 5  # of a suit, from the top
    PATTERNS = 2 << PATTERN_CARDS
    HAND_SIZES = 12
    STOCK_SIZES = 5  # in pairs of cards

# Where the rows of each feature begin. Leads use the first ROWS rows, and replies the next.
cdef enum:
    SUIT_ROWS = 0
    JOKER_ROWS = SUIT_ROWS + 2 * PATTERNS
    HAND_SIZE_ROWS = JOKER_ROWS + 16
    STOCK_SIZE_ROWS = HAND_SIZE_ROWS + HAND_SIZES * HAND_SIZES
    CARD_LED_ROWS = STOCK_SIZE_ROWS + STOCK_SIZES
    PLACE_ROWS = CARD_LED_ROWS + PLAIN_JOKER
    DETAIL_ROWS = PLACE_ROWS + RANKS * 2 * PATTERNS
    ROWS = DETAIL_ROWS + DONE + 1

cdef enum:
    MOST_FEATURES = 8
    MOVE_BITS = 6

# The pattern of each suit. The one past the last serves the moves that have no suit.
cdef struct Patterns:
    size_t of[SUITS + 1]

cdef struct Features:
    int count
    size_t rows[MOST_FEATURES]

# Only two moves are ranked: a node that needs a third nearly always needs them all.
cdef struct Order:
    Py_ssize_t first
    Py_ssize_t second

cdef extern from "durak/weights/must_beat.h" nogil:
    const uint8_t MUST_BEAT_WEIGHTS[][LANES]

cdef extern from "durak/weights/may_take.h" nogil:
    const uint8_t MAY_TAKE_WEIGHTS[][LANES]


cdef inline void prepare_order(Walk* walk) noexcept nogil:
    walk.weights = &MAY_TAKE_WEIGHTS[0][0] if walk.search.rules & MAY_TAKE else &MUST_BEAT_WEIGHTS[0][0]
    walk.observer = NULL


cdef inline void find_patterns(Node node, Patterns* patterns) noexcept nogil:
    """Who holds a suit's highest cards in the two hands: a bit for each from the top, then a 1 to mark the end."""
    cdef Cards held
    cdef int suit
    for suit in range(SUITS):
        held = (node.attacker | node.defender) & whole_suit(suit)
        patterns.of[suit] = (2 * extract_bits(node.attacker, held) + 1) << PATTERN_CARDS >> bit_count(held)
    patterns.of[TRUMPS] += PATTERNS
    patterns.of[SUITS] = 0


cdef inline void note(Features* features, bint replying, size_t row) noexcept nogil:
    features.rows[features.count] = ROWS * replying + row
    features.count += 1


cdef inline void situation_features(
    Node node, const Patterns* patterns, bint replying, Py_ssize_t card, Features* features
) noexcept nogil:
    cdef size_t attacker_size = min(bit_count(node.attacker), HAND_SIZES - 1)
    cdef size_t defender_size = min(bit_count(node.defender), HAND_SIZES - 1)
    cdef int suit
    features.count = 0
    for suit in range(SUITS):
        note(features, replying, SUIT_ROWS + patterns.of[suit])
    note(features, replying, JOKER_ROWS + 4 * (node.attacker >> PLAIN_JOKER) + (node.defender >> PLAIN_JOKER))
    note(features, replying, HAND_SIZE_ROWS + HAND_SIZES * attacker_size + defender_size)
    note(features, replying, STOCK_SIZE_ROWS + min((node.left + 1) >> 1, STOCK_SIZES - 1))
    if replying:
        note(features, replying, CARD_LED_ROWS + card)


cdef inline void move_features(
    const Walk* walk, Node node, const Patterns* patterns, bint replying, Py_ssize_t move, Features* features
) noexcept nogil:
    """The card's place in its suit's pattern; then which reply it is, or how many answers the lead has."""
    cdef size_t place = bit_count((node.attacker | node.defender) & walk.above[move])
    features.count = 0
    note(features, replying, PLACE_ROWS + 2 * PATTERNS * place + patterns.of[walk.suit[move]])
    note(features, replying, DETAIL_ROWS + (move if replying else bit_count(node.defender & walk.beaters[move])))


cdef inline Vector point(const Walk* walk, const Features* features) noexcept nogil:
    cdef Vector total = vector_at(walk.weights + LANES * features.rows[0])
    cdef int i
    for i in range(1, features.count):
        total = vector_sum(total, vector_at(walk.weights + LANES * features.rows[i]))
    return total


cdef inline Order order_of(Walk* walk, Node node, bint replying, Py_ssize_t card, Moves moves) noexcept nogil:
    """Order the leads, or the replies to `card`."""
    cdef uint32_t rank, least = <uint32_t>-1, next_least = <uint32_t>-1
    cdef Py_ssize_t move = lowest_bit(moves)
    cdef Patterns patterns
    cdef Features features
    if not moves & (moves - 1):
        return Order(move, move)
    if walk.observer:
        walk.observer(walk, node, card, moves)
    find_patterns(node, &patterns)
    situation_features(node, &patterns, replying, card, &features)
    cdef Vector situation = point(walk, &features)
    while moves:
        move = lowest_bit(moves)
        move_features(walk, node, &patterns, replying, move, &features)
        rank = vector_distance(situation, point(walk, &features)) << MOVE_BITS | move
        next_least = min(next_least, max(least, rank))
        least = min(least, rank)
        moves &= moves - 1
    return Order(least % (1 << MOVE_BITS), next_least % (1 << MOVE_BITS))


cdef inline Py_ssize_t next_move(Order order, Moves untried) noexcept nogil:
    """After the first."""
    return order.second if untried >> order.second & 1 else lowest_bit(untried)
