# The search for bouts with throw-ins: fail-soft alpha-beta with a null window, and a function for each kind of choice.
# docs/proofs/podkidnoy.md explains it, and docs/proofs/perevodnoy.md what transfers add.
#
# Values are verdicts, seen from the attacker of the bout: 1 if he goes out, 0 for a draw, -1 if the defender does.
# Each function settles whether he can reach `goal`, which is 1 or 0, and returns the bound that it proved on the way:
# a lower bound if that is at least `goal`, and otherwise an upper one. If the player to move gets his way, the move
# that does it is left in `search.move`.

from libc.stdint cimport UINT64_MAX, uint64_t

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport Cards, only
from durak.core.repetition_stack cimport Step
from durak.core.rules cimport (
    ATTACKER_OUT, DEFENDER_OUT, DONE, DRAWN, PLAY_ON, TAKE, TRANSFER, Hands, Moves, end_bout, may_repeat, within,
)
from durak.core.search cimport Search, must_stop
from durak.core.state cimport ADD_TO_LEAD, ANSWER, LEAD, PILE_ON, THROW_IN, State
from durak.throw_in.bout cimport Bout, hands_of, piled, rest_of
from durak.throw_in.cycles cimport Visit, begin_visit, end_visit, settle_after
from durak.throw_in.endgame cimport NOT_KNOWN, hopeful_leads, is_parried, is_stuck_with_joker
from durak.throw_in.move_ordering cimport Order, arrange_for, rivals_goal, side_to_move
from durak.throw_in.moves cimport CARD_SET_RULES, Node, after, between_bouts, ends_bout, moves_at, node_of, worth_adding
from durak.throw_in.sharing cimport begin_move, end_move
from durak.throw_in.transpositions cimport probe, store

cdef enum Effort:
    GLANCE  # gives NOT_KNOWN where it would have to search
    SEARCH


cdef inline bint throw_in_succeeds(Search* search, const State* state, bint draw_will_do) noexcept nogil:
    cdef Node node = node_of(state)
    cdef int goal = DRAWN if draw_will_do != (node.choice == ANSWER) else ATTACKER_OUT
    return (proved_bound(search, &node, goal) >= goal) != (node.choice == ANSWER)


cdef inline int proved_bound(Search* search, const Node* node, int goal) noexcept nogil:
    """The way in. It leaves the repetition stack as it was, and the bound leans on no assumption."""
    cdef int bound = DRAWN, move = DONE, place = search.repetitions.length
    cdef bint proved = False
    while not (proved or search.stopped):
        if node.choice == LEAD:
            bound = begin_bout(search, hands_of(&node.bout), goal)
        else:
            bound = in_bout(search, node, 0, goal)
        move = search.move
        proved = bound != DRAWN or put_off_positions_hold(search, place)
        settle_after(search, place, proved and bound == DRAWN, 0)
    return chosen(search, move, bound)


cdef inline bint put_off_positions_hold(Search* search, int place) noexcept nogil:
    """Search the positions that were too deep. Each was assumed to be no win for him who needs one; did that hold?"""
    cdef int bound
    cdef bint held = True
    cdef Step step
    while place < search.repetitions.length and not search.stopped:
        place += 1
        step = search.repetitions.steps[place]
        if step.put_off:
            bound = lead(search, step.hands, step.goal)
            if bound != DRAWN:
                store(search, step.hands, step.goal, bound, UINT64_MAX)
            if bound == (ATTACKER_OUT if step.goal == ATTACKER_OUT else DEFENDER_OUT):
                held = False
    return held


cdef inline int value_after(Search* search, const Node* node, int move, Cards failed, int goal) noexcept nogil:
    cdef Node child = after(search.rules, node, move)
    if move >= TRANSFER:
        return -add_to_lead(search, &child, 0, rivals_goal(goal))
    if ends_bout(&child):
        return after_bout(search, &child.bout, child.choice == THROW_IN, goal, SEARCH)
    return in_bout(search, &child, failed, goal)


cdef inline int in_bout(Search* search, const Node* node, Cards failed, int goal) noexcept nogil:
    if node.choice == ANSWER:
        return defend(search, node, goal)
    if node.choice == ADD_TO_LEAD:
        return add_to_lead(search, node, failed, goal)
    return throw_in(search, node, goal) if node.choice == THROW_IN else pile_on(search, node, goal)


cdef inline int after_bout(Search* search, const Bout* bout, bint beaten, int goal, Effort effort) noexcept nogil:
    cdef Hands hands = hands_of(bout)
    cdef int value = end_bout(search.rules, &search.stock, &hands, beaten)
    if value != PLAY_ON:
        return value
    if beaten:
        goal = rivals_goal(goal)
    value = probe(search, hands, goal)
    if value == NOT_KNOWN:
        if effort == GLANCE:
            return NOT_KNOWN
        value = begin_bout(search, hands, goal)
    return -value if beaten else value


cdef inline int begin_bout(Search* search, Hands hands, int goal) noexcept nogil:
    """Search a position between bouts, and store what that proves."""
    cdef uint64_t nodes_before = search.counters.nodes
    cdef bint repeats = may_repeat(search.rules)
    cdef Visit visit = Visit(0, 0)
    if repeats and not begin_visit(search, hands, goal, &visit):
        return DRAWN
    cdef int bound = lead(search, hands, goal)
    if not repeats or end_visit(search, visit, bound, search.counters.nodes - nodes_before):
        store(search, hands, goal, bound, search.counters.nodes - nodes_before)
    return bound


cdef inline int lead(Search* search, Hands hands, int goal) noexcept nogil:
    cdef Node node = between_bouts(search.rules, hands)
    cdef Cards failed = 0
    cdef int i, card, best = DEFENDER_OUT
    cdef Order order
    if must_stop(search):
        return best
    arrange_for(&order, search, &node.bout, LEAD, hopeful_leads(search.rules, &node.bout), goal)
    for i in range(order.count):
        card = begin_move(search, &order, i, &node, goal)
        best = max(best, end_move(search, &node, value_after(search, &node, card, failed, goal)))
        if best >= goal:
            search.counters.cutoffs += 1
            search.counters.first_cutoffs += i == 0
            return chosen(search, card, best)
        failed |= not_again(search, card)
    return best


cdef inline int add_to_lead(Search* search, const Node* node, Cards failed, int goal) noexcept nogil:
    """Nothing is beaten yet. Every lead with one of the `failed` cards has been tried."""
    cdef Cards cards = worth_adding(search.rules, node) & ~failed
    cdef int i, move, value, best = DEFENDER_OUT
    cdef Node as_it_is
    cdef Order order
    if not cards:
        as_it_is = after(search.rules, node, DONE)
        return chosen(search, DONE, defend(search, &as_it_is, goal))
    if must_stop(search):
        return best

    arrange_for(&order, search, &node.bout, ADD_TO_LEAD, cards | only(DONE), goal)
    for i in range(order.count):
        move = begin_move(search, &order, i, node, goal)
        value = end_move(search, node, value_after(search, node, move, failed, goal))
        if value >= goal:
            return chosen(search, move, value)
        best = max(best, value)
        failed |= not_again(search, move)
    return best


cdef inline int defend(Search* search, const Node* node, int goal) noexcept nogil:
    cdef Moves moves = moves_at(search.rules, node), unseen = moves ^ node.transfers
    cdef int i, move, value, best = ATTACKER_OUT
    cdef Node child
    cdef Order order
    if must_stop(search):
        return best
    if is_stuck_with_joker(search.rules, &search.stock, hands_of(&node.bout)):
        return chosen(search, TAKE, DEFENDER_OUT)

    # A move that ends the bout may lead to a known position, which either settles the question or drops out.
    if unseen == only(TAKE) or rest_of(node.unbeaten) or side_to_move(ANSWER, goal) == search.attempt.likely_loser:
        unseen = 0
    while unseen:
        move = lowest_bit(unseen)
        unseen &= unseen - 1
        child = after(search.rules, node, move)
        if child.bout.playable:
            if move != TAKE and is_parried(search.rules, &child.bout):
                return chosen(search, move, DEFENDER_OUT)
            continue
        value = after_bout(search, &child.bout, move != TAKE, goal, GLANCE)
        if value < goal:
            return chosen(search, move, value)
        if value != NOT_KNOWN:
            best = min(best, value)
            moves ^= only(move)

    arrange_for(&order, search, &node.bout, ANSWER, moves, goal)
    for i in range(order.count):
        move = begin_move(search, &order, i, node, goal)
        value = end_move(search, node, value_after(search, node, move, 0, goal))
        if value < goal:
            return chosen(search, move, value)
        best = min(best, value)
    return best


cdef inline int throw_in(Search* search, const Node* node, int goal) noexcept nogil:
    """Every card on the table is beaten."""
    cdef Moves moves = moves_at(search.rules, node)
    cdef int i, move, value, best
    cdef Order order
    if must_stop(search):
        return DEFENDER_OUT
    best = after_bout(search, &node.bout, True, goal, GLANCE)
    if best == NOT_KNOWN:
        best = DEFENDER_OUT
    elif best >= goal:
        return chosen(search, DONE, best)
    else:
        moves ^= only(DONE)

    arrange_for(&order, search, &node.bout, THROW_IN, moves, goal)
    for i in range(order.count):
        move = begin_move(search, &order, i, node, goal)
        value = end_move(search, node, value_after(search, node, move, 0, goal))
        if value >= goal:
            return chosen(search, move, value)
        best = max(best, value)
    return best


cdef inline int pile_on(Search* search, const Node* node, int goal) noexcept nogil:
    """The defender has taken."""
    cdef const Bout* bout = &node.bout
    cdef Cards failed = 0
    cdef int i, move, value, best = DEFENDER_OUT
    cdef Bout with_all
    cdef Node child
    cdef Order order
    if must_stop(search):
        return best

    # Adding everything, or nothing, may lead to a position that is known to do.
    if bit_count(bout.playable) <= bout.room:
        with_all = piled(bout, bout.playable)
        value = after_bout(search, &with_all, False, goal, GLANCE)
        if goal <= value != NOT_KNOWN:
            return chosen(search, lowest_bit(bout.playable) if bout.playable else DONE, value)
    value = after_bout(search, bout, False, goal, GLANCE)
    if goal <= value != NOT_KNOWN:
        return chosen(search, DONE, value)

    arrange_for(&order, search, bout, PILE_ON, moves_at(search.rules, node), goal)
    for i in range(order.count):
        move = begin_move(search, &order, i, node, goal)
        child = after(search.rules, node, move)
        child.bout.playable &= ~failed
        value = after_bout(search, bout, False, goal, SEARCH) if move == DONE else pile_on(search, &child, goal)
        value = end_move(search, node, value)
        if value >= goal:
            return chosen(search, move, value)
        best = max(best, value)
        failed |= not_again(search, move)
    return best


cdef inline Cards not_again(const Search* search, int card) noexcept nogil:
    """Once a card has failed, every set that holds it has, so it need not be offered after the others."""
    return only(card) if within(search.rules, CARD_SET_RULES) else 0


cdef inline int chosen(Search* search, int move, int value) noexcept nogil:
    search.move = move
    return value
