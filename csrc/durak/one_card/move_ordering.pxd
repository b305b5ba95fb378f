# Move ordering. It changes how long the search takes, never its answer.
#
# The situation is a point in a small space, and so is each move; the nearest move goes first. A point is a sum of rows
# of weights, one row for each feature. training/one_card_order fits the weights so that the search takes few nodes.
#
# The part of the situation that concerns the stock changes seldom, so it is kept ready, as `walk.prospects`. It has the
# upcoming cards, and a history heuristic: for each kind of refill, who has been winning after it in this deal.

from libc.stdint cimport uint32_t
from libc.string cimport memset

from bits cimport Vector, compile_time_check, lowest_bit, vector_difference, vector_distance, vector_sum
from durak.core.rules cimport MAY_TAKE, MOVES, REFILL_EVERY_BOUT, Moves, Rules
from durak.one_card.bout cimport Bout
from durak.one_card.features cimport ROWS, Features, history_row, move_features, situation_features, stock_features
from durak.one_card.walk cimport BALANCES, Walk

cdef enum:
    MOVE_BITS = 6
    HISTORY_LIMIT = 3

# Only three moves are ranked: a node that needs a fourth nearly always needs them all.
cdef struct Order:
    Py_ssize_t first
    Py_ssize_t second
    Py_ssize_t third

cdef extern from "durak/weights/must_beat.h" nogil:
    const Vector MUST_BEAT_WEIGHTS[2 * ROWS]

cdef extern from "durak/weights/must_beat_every_bout.h" nogil:
    const Vector MUST_BEAT_EVERY_BOUT_WEIGHTS[2 * ROWS]

cdef extern from "durak/weights/may_take.h" nogil:
    const Vector MAY_TAKE_WEIGHTS[2 * ROWS]

cdef extern from "durak/weights/may_take_every_bout.h" nogil:
    const Vector MAY_TAKE_EVERY_BOUT_WEIGHTS[2 * ROWS]


cdef inline const Vector* weights_for(Rules rules) noexcept nogil:
    compile_time_check(sizeof(MUST_BEAT_WEIGHTS) == 2 * ROWS * sizeof(Vector))
    compile_time_check(sizeof(MUST_BEAT_EVERY_BOUT_WEIGHTS) == 2 * ROWS * sizeof(Vector))
    compile_time_check(sizeof(MAY_TAKE_WEIGHTS) == 2 * ROWS * sizeof(Vector))
    compile_time_check(sizeof(MAY_TAKE_EVERY_BOUT_WEIGHTS) == 2 * ROWS * sizeof(Vector))
    if rules & MAY_TAKE:
        return &MAY_TAKE_EVERY_BOUT_WEIGHTS[0] if rules & REFILL_EVERY_BOUT else &MAY_TAKE_WEIGHTS[0]
    return &MUST_BEAT_EVERY_BOUT_WEIGHTS[0] if rules & REFILL_EVERY_BOUT else &MUST_BEAT_WEIGHTS[0]


cdef inline void prepare_order(Walk* walk, int longest_stock) noexcept nogil:
    """Turn to a new deal."""
    cdef int left, replying, balance
    cdef Features features
    cdef Vector stock
    walk.weights = weights_for(walk.search.rules)
    memset(walk.history, 0, (longest_stock + 1) * sizeof(walk.history[0]))
    for left in range(longest_stock + 1):
        for replying in range(2):
            stock_features(&walk.search.stock, left, replying, &features)
            stock = point(walk, &features)
            for balance in range(BALANCES):
                walk.prospects[left][BALANCES * replying + balance] = stock


cdef inline void note_refill(Walk* walk, Py_ssize_t left, int kind, bint attacker_won) noexcept nogil:
    """Move the history one step towards the result of a refill, which came with so many cards left."""
    cdef int replying, balance, step = 1 if attacker_won else -1
    cdef Vector* prospect
    cdef Vector row
    if walk.history[left][kind] == step * HISTORY_LIMIT:
        return
    walk.history[left][kind] += step
    for replying in range(2):
        for balance in range(BALANCES):
            prospect = &walk.prospects[left][BALANCES * replying + balance]
            row = walk.weights[history_row(replying, balance, kind)]
            prospect[0] = vector_sum(prospect[0], row) if attacker_won else vector_difference(prospect[0], row)


cdef inline Vector point(const Walk* walk, const Features* features) noexcept nogil:
    cdef Vector total = walk.weights[features.rows[0]]
    cdef int i
    for i in range(1, features.count):
        total = vector_sum(total, walk.weights[features.rows[i]])
    return total


cdef inline Order order_of(Walk* walk, const Bout* bout, bint replying, Py_ssize_t card, Moves moves) noexcept nogil:
    """Order the leads, or the replies to `card`."""
    compile_time_check(MOVES <= 1 << MOVE_BITS)
    cdef uint32_t rank, first = <uint32_t>-1, second = <uint32_t>-1, third = <uint32_t>-1
    cdef Py_ssize_t move = lowest_bit(moves)
    cdef Features features
    if not moves & (moves - 1):
        return Order(move, move, move)
    situation_features(walk, &bout.situation, replying, card, &features)
    cdef Vector situation = vector_sum(
        point(walk, &features), walk.prospects[bout.node.left][BALANCES * replying + bout.situation.balance])
    while moves:
        move = lowest_bit(moves)
        move_features(walk, &bout.situation, replying, move, &features)
        rank = vector_distance(situation, point(walk, &features)) << MOVE_BITS | move
        third = min(third, max(second, rank))
        second = min(second, max(first, rank))
        first = min(first, rank)
        moves &= moves - 1
    return Order(first % (1 << MOVE_BITS), second % (1 << MOVE_BITS), third % (1 << MOVE_BITS))


cdef inline Py_ssize_t next_move(Order order, Moves untried) noexcept nogil:
    """After the first."""
    cdef Py_ssize_t later = order.third if untried >> order.third & 1 else lowest_bit(untried)
    return order.second if untried >> order.second & 1 else later
