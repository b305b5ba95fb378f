# A second opinion on the first move to try, for the few nodes above a large endgame, where a poor choice is dearest.
#
# It is a plain alpha-beta search to the end of the next bout, where a network guesses who wins and how easily. Scores
# are the attacker's. They change only the order of the exact search, never its answer.

from bits cimport bit_count
from durak.core.cards cimport only
from durak.core.rules cimport (
    DONE, MAY_TAKE, PLAY_ON, REFILL_EVERY_BOUT, TAKE, TRANSFERS, Hands, Moves, beaters, end_bout, replies,
)
from durak.core.search cimport Search, must_stop
from durak.throw_in.bout cimport Bout, answered, attacked, hands_of, new_bout, piled, taken
from durak.throw_in.order cimport (
    ANSWER, LEAD, PILE_ON, SCORE_UNIT, THROW_IN, Choice, Order, arrange, nth_move, nth_score, promote, prospects,
)

cdef enum:
    BOUTS_AHEAD = 2  # with the one under way
    MANY_CARDS = 17  # with fewer in play, the exact search is about as quick
    CROWDED = 16  # with more cards in the hands and on the table, two bouts are too wide to search
    GAME_OVER = 40 * SCORE_UNIT
    BEYOND = 4 * GAME_OVER


cdef inline void plan(Order* order, Search* search, const Bout* bout, Choice choice, Moves moves) noexcept nogil:
    arrange(order, search, bout, choice, moves)
    if bout.left and order.count > 1 and deserves_outlook(search, bout):
        promote(order, most_promising(order, search, bout, choice))


cdef inline bint deserves_outlook(const Search* search, const Bout* bout) noexcept nogil:
    # Without the first two switches, nodes with a stock are no longer few. Of transfers the outlook knows nothing.
    if search.rules & (MAY_TAKE | REFILL_EVERY_BOUT | TRANSFERS) != MAY_TAKE | REFILL_EVERY_BOUT:
        return False
    return MANY_CARDS - bout.left <= bit_count(bout.attacker | bout.defender | bout.table) <= CROWDED


cdef inline int most_promising(const Order* order, Search* search, const Bout* bout, Choice choice) noexcept nogil:
    """The place in the order of the move with the best sum of its own score and its outlook."""
    cdef int i, to_beat, outlook, place = 0, best = -BEYOND
    for i in range(order.count):
        to_beat = best - nth_score(order, i)
        if to_beat >= GAME_OVER:
            break
        if choice == ANSWER:
            outlook = -after_move(search, bout, choice, nth_move(order, i), BOUTS_AHEAD, -BEYOND, -to_beat)
        else:
            outlook = after_move(search, bout, choice, nth_move(order, i), BOUTS_AHEAD, to_beat, BEYOND)
        if outlook > to_beat:
            place, best = i, outlook + nth_score(order, i)
    return place


cdef inline int after_move(
    Search* search, const Bout* bout, Choice choice, int move, int bouts, int alpha, int beta
) noexcept nogil:
    cdef Bout child
    cdef Moves moves
    if move == DONE:
        return after_bout(search, bout, choice == THROW_IN, bouts - 1, alpha, beta)
    if choice == LEAD or choice == THROW_IN:
        child = attacked(bout, move)
        moves = replies(search.rules, child.defender & beaters(move))
        return best_of(search, &child, ANSWER, moves, bouts, alpha, beta)
    if choice == PILE_ON:
        child = piled(bout, only(move))
        child.playable &= -only(move)  # in rising order, so that each set is met once
    elif move == TAKE:
        child, choice = taken(bout), PILE_ON
    else:
        child, choice = answered(bout, move), THROW_IN
    return best_of(search, &child, choice, child.playable | only(DONE), bouts, alpha, beta)


cdef inline int after_bout(
    Search* search, const Bout* bout, bint beaten, int bouts, int alpha, int beta
) noexcept nogil:
    cdef Hands hands = hands_of(bout)
    cdef int score, end = end_bout(search.rules, &search.stock, &hands, beaten)
    if end != PLAY_ON:
        return end * GAME_OVER
    if beaten:
        alpha, beta = -beta, -alpha
    cdef Bout following = new_bout(search.rules, hands)
    if bouts and hands.left:
        score = best_of(search, &following, LEAD, following.playable, bouts, alpha, beta)
    else:
        score = prospects(search, &following)
    return -score if beaten else score


cdef inline int best_of(
    Search* search, const Bout* bout, Choice choice, Moves moves, int bouts, int alpha, int beta
) noexcept nogil:
    cdef int i, score
    cdef Order order
    arrange(&order, search, bout, choice, moves)
    for i in range(order.count):
        if alpha >= beta or must_stop(search):
            break
        score = after_move(search, bout, choice, nth_move(&order, i), bouts, alpha, beta)
        if choice == ANSWER:
            beta = min(beta, score)
        else:
            alpha = max(alpha, score)
    return beta if choice == ANSWER else alpha
