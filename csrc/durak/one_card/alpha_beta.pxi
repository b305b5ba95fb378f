# The search for bouts of one card: alpha-beta on two values, as it asks only whether the attacker wins.
# docs/proofs/durnius.md explains it and proves its shortcuts.
#
# The file that includes this one supplies `rules_of`, so that the default rules can be compiled as constants. It also
# supplies `order_of` and `store`, through which the fitting script watches.

from libc.stdint cimport uint64_t

from atomics cimport rarely
from bits cimport lowest_bit
from durak.core.cards cimport Cards, only
from durak.core.rules cimport MAY_TAKE, NO_MOVE, TAKE, Moves, leads, replies
from durak.core.search cimport must_stop
from durak.core.transposition_table cimport MISS
from durak.one_card.bout cimport Bout, Ending, after_beating, after_taking, ending_of, is_quiet, known_of, quiet_ending
from durak.one_card.features cimport NO_REFILL, find_situation
from durak.one_card.move_ordering cimport Order, next_move, note_refill
from durak.one_card.node cimport Node, attacker_of, defender_of, run_above, upper_equivalents, upper_leads
from durak.one_card.sharing cimport begin_lead, end_lead, free_leads
from durak.one_card.transpositions cimport LOST, WON, Knowledge, needs_table, probe, probe_table, store_in_table


cdef inline bint attacker_wins(Walk* walk, Node node) noexcept nogil:
    """Search a node that was not known when its parent looked. Its siblings may have solved it since."""
    cdef bint won
    if rarely(probe(walk, node) <= WON):
        return probe(walk, node)
    if must_stop(&walk.search):
        return False
    if rarely(needs_table(walk, node)):
        won = large_node_wins(walk, node)
    else:
        won = some_lead_wins(walk, node.attacker_and_stock, node.defender_and_stock, node.left)
    if not walk.search.stopped:
        store(walk, node, won)
    return won


cdef inline bint large_node_wins(Walk* walk, Node node) noexcept nogil:
    cdef uint64_t nodes_before = walk.search.counters.nodes
    cdef int won = probe_table(walk, node)
    if won == MISS:
        won = some_lead_wins(walk, node.attacker_and_stock, node.defender_and_stock, node.left)
        if not walk.search.stopped:
            store_in_table(walk, node, won, walk.search.counters.nodes - nodes_before)
    return won


cdef inline bint some_lead_wins(
    Walk* walk, Cards attacker_and_stock, Cards defender_and_stock, Py_ssize_t left
) noexcept nogil:
    # The one call that the compiler cannot inline. A node in pieces is passed in registers.
    cdef Node node = Node(attacker_and_stock, defender_and_stock, left)
    cdef Bout bout
    if begin_bout(walk, node, &bout):
        return True
    cdef Cards untried = bout.open_leads
    if not untried:
        return False

    find_situation(walk, node, &bout.situation)
    cdef Order order = order_of(walk, &bout, False, NO_MOVE, untried)
    cdef Py_ssize_t card = order.first
    cdef bint won, is_shared = rarely(walk.search.threads.pool != NULL) and needs_table(walk, node)
    while True:
        if rarely(is_shared):
            begin_lead(walk, node, card)
        won = lead_wins(walk, &bout, card)
        if end_lead(walk, won) if rarely(is_shared) else won:
            break
        untried ^= only(card)
        if not untried:
            return False
        card = next_move(order, free_leads(walk, node, untried) if rarely(is_shared) else untried)
    walk.search.move = card
    walk.search.counters.cutoffs += 1
    walk.search.counters.first_cutoffs += card == order.first
    return True


cdef inline bint begin_bout(Walk* walk, Node node, Bout* bout) noexcept nogil:
    """Look up every child. Returns whether that alone shows a lead to win."""
    bout.node = node
    # Spelled out, so that the compiler makes a copy of the loops without the rarer stages.
    if is_quiet(rules_of(walk), node):
        return look_up_leads(walk, bout, quiet_ending(node), quiet_ending(node))
    return look_up_leads(
        walk, bout, ending_of(walk, rules_of(walk), node, False), ending_of(walk, rules_of(walk), node, True))


cdef inline bint look_up_leads(Walk* walk, Bout* bout, Ending taken, Ending beaten) noexcept nogil:
    cdef Cards cards = leads(attacker_of(bout.node)), upper = upper_leads(rules_of(walk), cards), open_leads = 0
    cdef Cards answers, defences = defender_of(bout.node) & ~upper_equivalents(defender_of(bout.node))
    cdef Moves open_replies
    cdef Py_ssize_t card
    while cards:
        card = lowest_bit(cards)
        answers = defences & walk.beaters[card]
        cards &= cards - 1
        if answers:
            cards &= ~run_above(card, upper)
        if not is_refuted(walk, taken, beaten, card, answers, &open_replies):
            if not open_replies:
                walk.search.move = card
                return True
            open_leads |= only(card)
            bout.open_replies[card] = open_replies
    bout.taken, bout.beaten, bout.open_leads = taken, beaten, open_leads
    return False


cdef inline bint is_refuted(
    Walk* walk, Ending taken, Ending beaten, Py_ssize_t card, Cards answers, Moves* open_replies
) noexcept nogil:
    """Whether some reply to the card is known to win. If not, it finds those that are not known to lose."""
    cdef Knowledge known
    open_replies[0] = 0
    if replies(rules_of(walk), answers) & only(TAKE):
        known = known_of(walk, rules_of(walk), after_taking(taken, card), taken.stage, False)
        if known == LOST:
            return True
        if known != WON:
            open_replies[0] = only(TAKE)
    while answers:
        known = known_of(
            walk, rules_of(walk), after_beating(walk, beaten, card, lowest_bit(answers)), beaten.stage, True)
        if known == LOST:
            return True
        open_replies[0] |= <Moves>(known != WON) << lowest_bit(answers)
        answers &= answers - 1
    return False


cdef inline bint lead_wins(Walk* walk, const Bout* bout, Py_ssize_t card) noexcept nogil:
    """Whether every open reply to the card loses."""
    cdef Moves untried = bout.open_replies[card]
    if untried == only(TAKE):
        return reply_loses(walk, bout, card, TAKE, False)
    cdef Order order = order_of(walk, bout, True, card, untried)
    cdef Py_ssize_t reply = order.first
    cdef bint must_beat = not rules_of(walk) & MAY_TAKE
    while reply_loses(walk, bout, card, reply, must_beat or reply != TAKE):
        untried ^= only(reply)
        if not untried:
            return True
        reply = next_move(order, untried)
    return False


cdef inline bint reply_loses(
    Walk* walk, const Bout* bout, Py_ssize_t card, Py_ssize_t reply, bint beaten
) noexcept nogil:
    cdef Node child = after_beating(walk, bout.beaten, card, reply) if beaten else after_taking(bout.taken, card)
    cdef bint won = attacker_wins(walk, child) ^ beaten
    cdef int refill = bout.beaten.refill if beaten else bout.taken.refill
    if refill != NO_REFILL:
        note_refill(walk, bout.node.left, refill, won)
    return won
