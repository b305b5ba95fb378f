# Move ordering for the throw-in search: first the move that is likely to succeed with the smallest proof.
#
# Each kind of choice has a network of one hidden layer, which scores a card from the features of the bout and of the
# card. To take, or to add no more, scores zero. The arithmetic is in integers, so every build makes the same choices.

from libc.stdint cimport int16_t
from libc.string cimport memset

from bits cimport WideVector, add_scaled_rows, bit_count, compile_time_check, dot_of_positives, lowest_bit
from durak.core.cards cimport DECK
from durak.core.rules cimport (
    ATTACKER_OUT, MOVES, NEEDS_DRAW, NEEDS_WIN, TRANSFER, TRANSFERS, Moves, Rules, Side, beatable_by, transferring_card,
)
from durak.core.search cimport Search
from durak.core.state cimport ADD_TO_LEAD, ANSWER, PILE_ON, Choice
from durak.throw_in.bout cimport Bout
from durak.throw_in.feature_names cimport (
    ANSWER_FEATURES, ATTACK_FEATURES, BOUT_FEATURES, STOCK_FEATURES, TRANSFER_FEATURES,
)
from durak.throw_in.features cimport describe_answer, describe_attack, describe_bout, describe_stock, describe_transfer

cdef enum:
    FEW_CARDS = 7  # up to here, scoring the moves of an endgame costs more than it saves
    MOVE_BITS = 6  # a scored move is its score, then the move in this many low bits
    SCORE_UNIT = 2048  # a move that scores this much more is about e times as likely to be the best

# Either set of weights has a network for each choice that its rules offer.
cdef enum:
    PODKIDNOY_NETWORKS = PILE_ON + 1
    PEREVODNOY_NETWORKS = ADD_TO_LEAD + 1

# A network is a row of weights for each feature, then a row from the hidden layer to the score.
cdef enum:
    STOCK_ROW = BOUT_FEATURES
    CARD_ROW = STOCK_ROW + STOCK_FEATURES
    TRANSFER_ROW = CARD_ROW + ANSWER_FEATURES
    OUTPUT_ROW = CARD_ROW + ATTACK_FEATURES
    ROWS = OUTPUT_ROW + 1

cdef extern from "durak/weights/podkidnoy.h" nogil:
    const WideVector PODKIDNOY_WEIGHTS[PODKIDNOY_NETWORKS * ROWS]

cdef extern from "durak/weights/perevodnoy.h" nogil:
    const WideVector PEREVODNOY_WEIGHTS[PEREVODNOY_NETWORKS * ROWS]

cdef struct Order:
    int count
    int scored[MOVES]  # best first


cdef inline int nth_move(const Order* order, int n) noexcept nogil:
    compile_time_check(MOVES <= 1 << MOVE_BITS)
    return order.scored[n] & (1 << MOVE_BITS) - 1


cdef inline int nth_score(const Order* order, int n) noexcept nogil:
    return order.scored[n] >> MOVE_BITS


cdef inline int rivals_goal(int goal) noexcept nogil:
    """To stop a win, a draw will do; to stop a draw takes a win."""
    return 1 - goal


cdef inline Side side_to_move(Choice choice, int goal) noexcept nogil:
    return NEEDS_WIN if (goal == ATTACKER_OUT) != (choice == ANSWER) else NEEDS_DRAW


cdef inline void arrange_for(
    Order* order, const Search* search, const Bout* bout, Choice choice, Moves moves, int goal
) noexcept nogil:
    """All of a loser's moves must be searched, so in an endgame their order is not worth scoring."""
    if side_to_move(choice, goal) == search.attempt.likely_loser and not bout.left:
        arrange_by_rule(order, bout, moves)
    else:
        arrange(order, search, bout, choice, moves)


cdef inline void arrange(
    Order* order, const Search* search, const Bout* bout, Choice choice, Moves moves
) noexcept nogil:
    order.count = 0
    if not moves & moves - 1:
        append(order, moves)
    elif bout.left or bit_count(bout.attacker | bout.defender) > FEW_CARDS:
        arrange_by_score(order, search, bout, choice, moves)
    else:
        arrange_by_rule(order, bout, moves)


cdef inline void arrange_by_rule(Order* order, const Bout* bout, Moves moves) noexcept nogil:
    cdef Moves unbeatable = moves & bout.attacker & ~beatable_by(bout.defender)
    cdef Moves first = unbeatable | moves >> TRANSFER << TRANSFER
    order.count = 0
    append(order, first)
    append(order, moves ^ first)


cdef inline void append(Order* order, Moves moves) noexcept nogil:
    while moves:
        order.scored[order.count] = lowest_bit(moves)
        order.count += 1
        moves &= moves - 1


cdef inline const WideVector* network_for(Rules rules, Choice choice) noexcept nogil:
    compile_time_check(sizeof(PODKIDNOY_WEIGHTS) == PODKIDNOY_NETWORKS * ROWS * sizeof(WideVector))
    compile_time_check(sizeof(PEREVODNOY_WEIGHTS) == PEREVODNOY_NETWORKS * ROWS * sizeof(WideVector))
    compile_time_check(TRANSFER_ROW + TRANSFER_FEATURES <= OUTPUT_ROW)
    if rules & TRANSFERS:
        return &PEREVODNOY_WEIGHTS[ROWS * <int>choice]
    return &PODKIDNOY_WEIGHTS[ROWS * <int>choice]


cdef inline void arrange_by_score(
    Order* order, const Search* search, const Bout* bout, Choice choice, Moves moves
) noexcept nogil:
    cdef const WideVector* network = network_for(search.rules, choice)
    cdef int16_t features[ROWS]
    cdef WideVector shared, hidden
    cdef int move, score
    take_in_bout(&shared, network, search, bout)
    while moves:
        move = lowest_bit(moves)
        moves &= moves - 1
        score = 0
        if move < DECK:
            hidden = shared
            if choice == ANSWER:
                describe_answer(bout, move, features)
                add_scaled_rows(&hidden, network + <int>CARD_ROW, features, ANSWER_FEATURES)
            else:
                describe_attack(search, bout, move, features)
                add_scaled_rows(&hidden, network + <int>CARD_ROW, features, ATTACK_FEATURES)
            score = dot_of_positives(&hidden, network + <int>OUTPUT_ROW)
        elif move >= TRANSFER:
            hidden = shared
            describe_transfer(search, bout, transferring_card(move, bout.table), features)
            add_scaled_rows(&hidden, network + <int>TRANSFER_ROW, features, TRANSFER_FEATURES)
            score = dot_of_positives(&hidden, network + <int>OUTPUT_ROW)
        insert(order, score * (1 << MOVE_BITS) + move)


cdef inline void take_in_bout(
    WideVector* hidden, const WideVector* network, const Search* search, const Bout* bout
) noexcept nogil:
    cdef int16_t features[ROWS]
    memset(hidden, 0, sizeof(WideVector))
    describe_bout(bout, features)
    add_scaled_rows(hidden, network, features, BOUT_FEATURES)
    if bout.left:
        describe_stock(search, bout, features)
        add_scaled_rows(hidden, network + <int>STOCK_ROW, features, STOCK_FEATURES)


cdef inline void insert(Order* order, int scored) noexcept nogil:
    # It passes every entry, since a branch on the scores would be mispredicted half the time.
    cdef int i
    for i in range(order.count):
        order.scored[i], scored = max(order.scored[i], scored), min(order.scored[i], scored)
    order.scored[order.count] = scored
    order.count += 1
