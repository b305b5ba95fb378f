# The search for bouts with throw-ins, a function for each kind of choice. docs/search-podkidnoy.md explains it, and
# docs/search-perevodnoy.md what transfers add.
#
# Values are verdicts, seen from the attacker of the bout: 1 if he goes out, 0 for a draw, -1 if the defender does.
# Each function settles whether he can reach `goal`, which is 1 or 0, and returns the bound that it proved on the way:
# a lower bound if that is at least `goal`, and otherwise an upper one. If the player to move gets his way, the move
# that does it is left in `search.move`.

from libc.stdint cimport UINT64_MAX, uint64_t

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport Cards, only
from durak.core.rules cimport (
    ATTACKER_OUT, BOTH_OUT_DRAWS, DEFENDER_OUT, DONE, DRAWN, JOKERS, MAY_TAKE, PLAY_ON, REFILL_EVERY_BOUT, SHORT_DECK,
    SHORT_FIRST_BOUT, TAKE, THROW_INS, TRANSFER, TRANSFERS, Hands, Moves, beaters, end_bout, may_repeat, replies,
    transferring_card, transfers, within,
)
from durak.core.search cimport Search, must_stop
from durak.core.state cimport State, defender_to_move, open_transfers
from durak.core.trail cimport NOWHERE, Step
from durak.throw_in.bout cimport (
    Bout, Queue, answered, attacked, bout_of, first_in, hands_of, joined, new_bout, piled, queue_of, rest_of, taken,
    transferred, unbeaten_in,
)
from durak.throw_in.cycles cimport Visit, begin_visit, end_visit, settle_after
from durak.throw_in.endgame cimport NOT_KNOWN, hopeful_leads, is_parried
from durak.throw_in.memory cimport recall, remember
from durak.throw_in.order cimport (
    ADD_TO_LEAD, ANSWER, LEAD, PILE_ON, THROW_IN, Order, arrange_for, rivals_goal, side_to_move,
)
from durak.throw_in.sharing cimport begin_move, end_move

# Where only the set of the cards laid together matters, and laying them together only serves to hinder a transfer.
cdef enum:
    CARD_SET_RULES = (
        JOKERS | THROW_INS | MAY_TAKE | REFILL_EVERY_BOUT | BOTH_OUT_DRAWS | TRANSFERS | SHORT_DECK | SHORT_FIRST_BOUT)

cdef enum Ending:
    BEATEN
    TAKEN

cdef enum Effort:
    GLANCE  # gives NOT_KNOWN where it would have to search
    SEARCH


cdef inline bint throw_in_succeeds(Search* search, const State* state, bint draw_will_do) noexcept nogil:
    cdef int bound = DRAWN, move = DONE, goal = DRAWN if draw_will_do else ATTACKER_OUT
    cdef bint proved = False
    while not (proved or search.stopped):
        bound = movers_bound(search, state, goal)
        move = search.move
        proved = bound != DRAWN or put_off_positions_hold(search)
        settle_after(search, NOWHERE, proved and bound == DRAWN, 0)
    return proved and chosen(search, move, bound) >= goal


cdef inline int movers_bound(Search* search, const State* state, int goal) noexcept nogil:
    cdef Bout bout = bout_of(state)
    if defender_to_move(state):
        return -defend(search, &bout, unbeaten_in(state), open_transfers(state), rivals_goal(goal))
    if state.adding:
        return add_to_lead(search, &bout, unbeaten_in(state), 0, goal)
    if state.taking:
        return pile_on(search, &bout, goal)
    if state.attack_count:
        return throw_in(search, &bout, goal)
    return begin_bout(search, state.hands, goal)


cdef inline bint put_off_positions_hold(Search* search) noexcept nogil:
    """Search the positions that were too deep. Each was assumed to be no win for him who needs one; did that hold?"""
    cdef int bound, place = NOWHERE
    cdef bint held = True
    cdef Step step
    while place < search.trail.length and not search.stopped:
        place += 1
        step = search.trail.steps[place]
        if step.put_off:
            bound = lead(search, step.hands, step.goal)
            if bound != DRAWN:
                remember(search, step.hands, step.goal, bound, UINT64_MAX)
            if bound == (ATTACKER_OUT if step.goal == ATTACKER_OUT else DEFENDER_OUT):
                held = False
    return held


cdef inline int after_bout(Search* search, const Bout* bout, Ending ending, int goal, Effort effort) noexcept nogil:
    cdef Hands hands = hands_of(bout)
    cdef int value = end_bout(search.rules, &search.stock, &hands, ending == BEATEN)
    if value != PLAY_ON:
        return value
    if ending == BEATEN:
        goal = rivals_goal(goal)
    value = recall(search, hands, goal)
    if value == NOT_KNOWN:
        if effort == GLANCE:
            return NOT_KNOWN
        value = begin_bout(search, hands, goal)
    return -value if ending == BEATEN else value


cdef inline int begin_bout(Search* search, Hands hands, int goal) noexcept nogil:
    """Search a position between bouts, and remember what that proves."""
    cdef uint64_t nodes_before = search.counters.nodes
    cdef bint repeats = may_repeat(search.rules)
    cdef Visit visit = Visit(0, 0)
    if repeats and not begin_visit(search, hands, goal, &visit):
        return DRAWN
    cdef int bound = lead(search, hands, goal)
    if not repeats or end_visit(search, visit, bound, search.counters.nodes - nodes_before):
        remember(search, hands, goal, bound, search.counters.nodes - nodes_before)
    return bound


cdef inline int lead(Search* search, Hands hands, int goal) noexcept nogil:
    cdef Bout bout = new_bout(search.rules, hands)
    cdef Cards failed = 0
    cdef int i, card, value, best = DEFENDER_OUT
    cdef Bout child
    cdef Order order
    if must_stop(search):
        return best
    arrange_for(&order, search, &bout, LEAD, hopeful_leads(search.rules, &bout), goal)
    for i in range(order.count):
        card = begin_move(search, &order, i, &bout, LEAD, 0, goal)
        child = attacked(&bout, card)
        if search.rules & TRANSFERS:
            value = add_to_lead(search, &child, queue_of(card), failed, goal)
            failed |= not_again(search, card)
        else:
            value = defend(search, &child, queue_of(card), 0, goal)
        best = max(best, end_move(search, &bout, value))
        if best >= goal:
            search.counters.cutoffs += 1
            search.counters.first_cutoffs += i == 0
            return chosen(search, card, best)
    return best


cdef inline int add_to_lead(Search* search, const Bout* bout, Queue unbeaten, Cards failed, int goal) noexcept nogil:
    """Nothing is beaten yet. Every lead with one of the `failed` cards has been tried."""
    cdef Moves ways_to_transfer = transfers(search.rules, bout.attacker, bout.defender, bout.table)
    cdef Cards cards = bout.playable & ~failed
    cdef int i, move, value, best = DEFENDER_OUT
    cdef Bout child
    cdef Order order
    if not cards or not ways_to_transfer and within(search.rules, CARD_SET_RULES):
        return chosen(search, DONE, defend(search, bout, unbeaten, ways_to_transfer, goal))
    if must_stop(search):
        return best

    arrange_for(&order, search, bout, ADD_TO_LEAD, cards | only(DONE), goal)
    for i in range(order.count):
        move = begin_move(search, &order, i, bout, ADD_TO_LEAD, unbeaten, goal)
        if move == DONE:
            value = defend(search, bout, unbeaten, ways_to_transfer, goal)
        else:
            child = attacked(bout, move)
            value = add_to_lead(search, &child, joined(unbeaten, move), failed, goal)
            failed |= not_again(search, move)
        value = end_move(search, bout, value)
        if value >= goal:
            return chosen(search, move, value)
        best = max(best, value)
    return best


cdef inline int defend(
    Search* search, const Bout* bout, Queue unbeaten, Moves ways_to_transfer, int goal
) noexcept nogil:
    cdef Cards answers = bout.defender & beaters(first_in(unbeaten))
    cdef Moves moves = replies(search.rules, answers)
    cdef bint has_hope = side_to_move(ANSWER, goal) != search.likely_loser
    cdef Moves unseen = moves if answers and has_hope and not rest_of(unbeaten) else 0
    cdef int i, move, value, best = ATTACKER_OUT
    cdef Bout child
    cdef Order order
    if must_stop(search):
        return best

    # A move that ends the bout may lead to a known position, which either settles the question or drops out.
    while unseen:
        move = lowest_bit(unseen)
        unseen &= unseen - 1
        child = taken(bout) if move == TAKE else answered(bout, move)
        if child.playable:
            if move != TAKE and is_parried(search.rules, &child):
                return chosen(search, move, DEFENDER_OUT)
            continue
        value = after_bout(search, &child, TAKEN if move == TAKE else BEATEN, goal, GLANCE)
        if value < goal:
            return chosen(search, move, value)
        if value != NOT_KNOWN:
            best = min(best, value)
            moves ^= only(move)

    arrange_for(&order, search, bout, ANSWER, moves | ways_to_transfer, goal)
    for i in range(order.count):
        move = begin_move(search, &order, i, bout, ANSWER, unbeaten, goal)
        value = end_move(search, bout, after_reply(search, bout, unbeaten, move, goal))
        if value < goal:
            return chosen(search, move, value)
        best = min(best, value)
    return best


cdef inline int after_reply(Search* search, const Bout* bout, Queue unbeaten, int move, int goal) noexcept nogil:
    cdef Bout child
    cdef int card
    if move >= TRANSFER:
        card = transferring_card(move, bout.table)
        child = transferred(search.rules, bout, card)
        return -add_to_lead(search, &child, joined(unbeaten, card), 0, rivals_goal(goal))
    child = taken(bout) if move == TAKE else answered(bout, move)
    if rest_of(unbeaten) and move != TAKE:
        return defend(search, &child, rest_of(unbeaten), 0, goal)
    if not child.playable:
        return after_bout(search, &child, TAKEN if move == TAKE else BEATEN, goal, SEARCH)
    return pile_on(search, &child, goal) if move == TAKE else throw_in(search, &child, goal)


cdef inline int throw_in(Search* search, const Bout* bout, int goal) noexcept nogil:
    """Every card on the table is beaten."""
    cdef Moves moves = bout.playable
    cdef int i, move, value, best
    cdef Bout child
    cdef Order order
    if must_stop(search):
        return DEFENDER_OUT
    best = after_bout(search, bout, BEATEN, goal, GLANCE)
    if best == NOT_KNOWN:
        best = DEFENDER_OUT
        moves |= only(DONE)
    elif best >= goal:
        return chosen(search, DONE, best)

    arrange_for(&order, search, bout, THROW_IN, moves, goal)
    for i in range(order.count):
        move = begin_move(search, &order, i, bout, THROW_IN, 0, goal)
        if move == DONE:
            value = after_bout(search, bout, BEATEN, goal, SEARCH)
        else:
            child = attacked(bout, move)
            value = defend(search, &child, queue_of(move), 0, goal)
        value = end_move(search, bout, value)
        if value >= goal:
            return chosen(search, move, value)
        best = max(best, value)
    return best


cdef inline int pile_on(Search* search, const Bout* bout, int goal) noexcept nogil:
    """The defender has taken."""
    cdef Cards failed = 0
    cdef int i, move, value, best = DEFENDER_OUT
    cdef Bout child
    cdef Order order
    if must_stop(search):
        return best

    # Adding everything, or nothing, may lead to a position that is known to do.
    if bit_count(bout.playable) <= bout.room:
        child = piled(bout, bout.playable)
        value = after_bout(search, &child, TAKEN, goal, GLANCE)
        if goal <= value != NOT_KNOWN:
            return chosen(search, lowest_bit(bout.playable) if bout.playable else DONE, value)
    value = after_bout(search, bout, TAKEN, goal, GLANCE)
    if goal <= value != NOT_KNOWN:
        return chosen(search, DONE, value)

    arrange_for(&order, search, bout, PILE_ON, bout.playable | only(DONE), goal)
    for i in range(order.count):
        move = begin_move(search, &order, i, bout, PILE_ON, 0, goal)
        if move == DONE:
            value = after_bout(search, bout, TAKEN, goal, SEARCH)
        else:
            child = piled(bout, only(move))
            child.playable &= ~failed
            failed |= not_again(search, move)
            value = pile_on(search, &child, goal)
        value = end_move(search, bout, value)
        if value >= goal:
            return chosen(search, move, value)
        best = max(best, value)
    return best


cdef inline Cards not_again(const Search* search, int card) noexcept nogil:
    """Once a card has failed, every set that holds it has, so it need not be offered after the others."""
    return only(card) if within(search.rules, CARD_SET_RULES) else 0


cdef inline int chosen(Search* search, int move, int value) noexcept nogil:
    search.move = move
    return value
