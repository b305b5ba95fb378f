# The search for bouts with throw-ins, a function for each kind of choice. docs/search-podkidnoy.md explains it.
#
# Values are verdicts, seen from the attacker of the bout: 1 if he goes out, 0 for a draw, -1 if the defender does.
# Each function settles whether he can reach `goal`, which is 1 or 0, and returns the bound that it proved on the way:
# a lower bound if that is at least `goal`, and otherwise an upper one. If the player to move gets his way, the move
# that does it is left in `search.move`.

from libc.stdint cimport uint64_t

from bits cimport bit_count, lowest_bit
from durak.cards cimport Cards, only
from durak.rules cimport ATTACKER_OUT, DEFENDER_OUT, DRAWN, PLAY_ON, beaters, can_take, refill, verdict
from durak.search cimport Search, must_stop
from durak.state cimport DONE, TAKE, Moves, State, defender_to_move
from durak.throw_in_bout cimport Bout, answered, attacked, bout_of, new_bout, piled, taken
from durak.throw_in_memory cimport recall, remember
from durak.throw_in_order cimport ANSWER, LEAD, PILE_ON, THROW_IN, Order, nth_move
from durak.throw_in_outlook cimport plan

cdef enum Ending:
    BEATEN
    TAKEN

cdef enum Effort:
    GLANCE  # gives PLAY_ON where it would have to search
    SEARCH


cdef inline bint throw_in_succeeds(Search* search, const State* state, bint draw_will_do) noexcept nogil:
    cdef int goal = DRAWN if draw_will_do else ATTACKER_OUT
    cdef Bout bout = bout_of(state)
    if defender_to_move(state):
        return defend(search, &bout, state.attacks[state.defence_count], rivals_goal(goal)) < rivals_goal(goal)
    if state.taking:
        return pile_on(search, &bout, goal) >= goal
    if state.attack_count:
        return throw_in(search, &bout, goal) >= goal
    return lead(search, state.attacker, state.defender, state.left, goal) >= goal


cdef inline int rivals_goal(int goal) noexcept nogil:
    """To stop a win, a draw will do; to stop a draw takes a win."""
    return 1 - goal


cdef inline int after_bout(Search* search, const Bout* bout, Ending ending, int goal, Effort effort) noexcept nogil:
    cdef Cards attacker = bout.attacker, defender = bout.defender
    cdef int left = refill(&search.rules, &search.stock, bout.left, &attacker, &defender)
    cdef int value = verdict(&search.rules, attacker, defender)
    if value != PLAY_ON:
        return value
    if ending == BEATEN:
        attacker, defender, goal = defender, attacker, rivals_goal(goal)
    value = recall(search, attacker, defender, left, goal)
    if value == PLAY_ON:
        if effort == GLANCE:
            return PLAY_ON
        value = lead(search, attacker, defender, left, goal)
    return -value if ending == BEATEN else value


cdef inline int lead(Search* search, Cards attacker, Cards defender, int left, int goal) noexcept nogil:
    cdef Bout bout = new_bout(&search.rules, attacker, defender, left)
    cdef uint64_t nodes_before = search.counters.nodes
    cdef int i, card, best = DEFENDER_OUT
    cdef Bout child
    cdef Order order
    if must_stop(search):
        return best
    plan(&order, search, &bout, LEAD, bout.playable)
    for i in range(order.count):
        card = nth_move(&order, i)
        child = attacked(&bout, card)
        best = max(best, defend(search, &child, card, goal))
        if best >= goal:
            search.move = card
            search.counters.cutoffs += 1
            search.counters.first_cutoffs += i == 0
            break
    if not search.stopped:
        remember(search, attacker, defender, left, goal, best, search.counters.nodes - nodes_before)
    return best


cdef inline int defend(Search* search, const Bout* bout, int card, int goal) noexcept nogil:
    cdef Cards answers = bout.defender & beaters(card)
    cdef Moves moves = answers | (only(TAKE) if can_take(&search.rules, answers) else 0)
    cdef Moves unseen = moves if answers else 0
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
            continue
        value = after_bout(search, &child, TAKEN if move == TAKE else BEATEN, goal, GLANCE)
        if value < goal:
            return chosen(search, move, value)
        if value != PLAY_ON:
            best = min(best, value)
            moves ^= only(move)

    plan(&order, search, bout, ANSWER, moves)
    for i in range(order.count):
        move = nth_move(&order, i)
        child = taken(bout) if move == TAKE else answered(bout, move)
        if not child.playable:
            value = after_bout(search, &child, TAKEN if move == TAKE else BEATEN, goal, SEARCH)
        else:
            value = pile_on(search, &child, goal) if move == TAKE else throw_in(search, &child, goal)
        if value < goal:
            return chosen(search, move, value)
        best = min(best, value)
    return best


cdef inline int throw_in(Search* search, const Bout* bout, int goal) noexcept nogil:
    """Every card on the table is beaten."""
    cdef Moves moves = bout.playable
    cdef int i, move, value, best
    cdef Bout child
    cdef Order order
    if must_stop(search):
        return DEFENDER_OUT
    best = after_bout(search, bout, BEATEN, goal, GLANCE)
    if best == PLAY_ON:
        best = DEFENDER_OUT
        moves |= only(DONE)
    elif best >= goal:
        return chosen(search, DONE, best)

    plan(&order, search, bout, THROW_IN, moves)
    for i in range(order.count):
        move = nth_move(&order, i)
        if move == DONE:
            value = after_bout(search, bout, BEATEN, goal, SEARCH)
        else:
            child = attacked(bout, move)
            value = defend(search, &child, move, goal)
        if value >= goal:
            return chosen(search, move, value)
        best = max(best, value)
    return best


cdef inline int pile_on(Search* search, const Bout* bout, int goal) noexcept nogil:
    """The defender has taken. Only the set of cards added matters, so one that has failed is not offered again."""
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
        if goal <= value != PLAY_ON:
            return chosen(search, lowest_bit(bout.playable) if bout.playable else DONE, value)
    value = after_bout(search, bout, TAKEN, goal, GLANCE)
    if goal <= value != PLAY_ON:
        return chosen(search, DONE, value)

    plan(&order, search, bout, PILE_ON, bout.playable | only(DONE))
    for i in range(order.count):
        move = nth_move(&order, i)
        if move == DONE:
            value = after_bout(search, bout, TAKEN, goal, SEARCH)
        else:
            child = piled(bout, only(move))
            child.playable &= ~failed
            failed |= only(move)
            value = pile_on(search, &child, goal)
        if value >= goal:
            return chosen(search, move, value)
        best = max(best, value)
    return best


cdef inline int chosen(Search* search, int move, int value) noexcept nogil:
    search.move = move
    return value
