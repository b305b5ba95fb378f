# The search for bouts of one card: alpha-beta on two values, as it asks only whether the attacker wins.
# docs/proofs/durnius.md explains it and proves its shortcuts.
#
# `favoured` is a guess that the attacker does win. It decides where to spend effort, and never changes an answer.
#
# The file that includes this one supplies `rules_of`, so that the default rules can be compiled as constants. It also
# supplies `order_of` and `store`, through which the fitting script watches.

from libc.stdint cimport uint64_t

from atomics cimport rarely
from bits cimport lowest_bit
from durak.core.cards cimport Cards, only
from durak.core.rules cimport (
    ATTACKER_OUT, DRAWN, NO_MOVE, PLAY_ON, TAKE, Moves, Verdict, replies, time_to_draw, verdict,
)
from durak.core.search cimport must_stop
from durak.core.transposition_table cimport MISS
from durak.one_card.features cimport refill_kind
from durak.one_card.jokers cimport defender_dares_not_beat, is_stuck_with_joker
from durak.one_card.move_ordering cimport Order, next_move, note_refill
from durak.one_card.node cimport (
    Node, after_lead, attacker_of, defender_of, distinct_leads, moved_up, refilled, runs_out, turned, upper_equivalents,
)
from durak.one_card.sharing cimport begin_lead, end_lead, free_leads
from durak.one_card.transpositions cimport LOST, WON, Knowledge, needs_table, probe, probe_table, store_in_table


cdef inline bint attacker_wins(Walk* walk, Node node, bint favoured) noexcept nogil:
    """Search a node that the cache does not hold."""
    cdef bint won
    if must_stop(&walk.search):
        return False
    if needs_table(walk, node):
        won = large_node_wins(walk, node, favoured)
    else:
        won = some_lead_wins(walk, node.attacker_and_stock, node.defender_and_stock, node.left, favoured)
    if not walk.search.stopped:
        store(walk, node, won)
    return won


cdef inline bint large_node_wins(Walk* walk, Node node, bint favoured) noexcept nogil:
    cdef uint64_t nodes_before = walk.search.counters.nodes
    cdef int won = probe_table(walk, node)
    if won == MISS:
        won = some_lead_wins(walk, node.attacker_and_stock, node.defender_and_stock, node.left, favoured)
        if not walk.search.stopped:
            store_in_table(walk, node, won, walk.search.counters.nodes - nodes_before)
    return won


cdef inline bint some_lead_wins(
    Walk* walk, Cards attacker_and_stock, Cards defender_and_stock, Py_ssize_t left, bint favoured
) noexcept nogil:
    # The one call that the compiler cannot inline. A node in pieces is passed in registers.
    cdef Node node = Node(attacker_and_stock, defender_and_stock, left)
    cdef Cards untried = distinct_leads(rules_of(walk), node)
    if not untried:
        return False
    if favoured and untried & (untried - 1) and some_lead_is_known_to_win(walk, node, untried):
        return True

    cdef Order order = order_of(walk, node, False, NO_MOVE, untried)
    cdef Py_ssize_t card = order.first
    cdef bint won, is_shared = rarely(walk.search.threads.pool != NULL) and needs_table(walk, node)
    while True:
        if rarely(is_shared):
            begin_lead(walk, node, card)
        won = lead_wins(walk, after_lead(node, card), card, favoured)
        if end_lead(walk, won) if rarely(is_shared) else won:
            break
        untried ^= only(card)
        if not untried:
            return False
        card = next_move(order, free_leads(walk, node, untried) if rarely(is_shared) else untried)
        favoured = False
    walk.search.move = card
    walk.search.counters.cutoffs += 1
    walk.search.counters.first_cutoffs += card == order.first
    return True


cdef inline bint some_lead_is_known_to_win(Walk* walk, Node node, Cards cards) noexcept nogil:
    cdef Py_ssize_t card
    while cards:
        card = lowest_bit(cards)
        if lead_is_known_to_win(walk, after_lead(node, card), card):
            walk.search.move = card
            return True
        cards &= cards - 1
    return False


cdef inline bint lead_is_known_to_win(Walk* walk, Node node, Py_ssize_t card) noexcept nogil:
    cdef Cards answers = defender_of(node) & walk.beaters[card]
    if replies(rules_of(walk), answers) & only(TAKE) and known_after(walk, taken(node, card), False) != WON:
        return False
    while answers and known_after(walk, beaten_by(walk, node, card, lowest_bit(answers)), True) == WON:
        answers &= answers - 1
    return not answers


cdef inline bint lead_wins(Walk* walk, Node node, Py_ssize_t card, bint favoured) noexcept nogil:
    """Whether every reply to the card on the table loses. All are looked up before any is searched."""
    cdef Cards answers = defender_of(node) & walk.beaters[card]
    cdef Moves untried = 0
    cdef Knowledge known
    if replies(rules_of(walk), answers) & only(TAKE):
        known = known_after(walk, taken(node, card), False)
        if known == LOST:
            return False
        untried = 0 if known == WON else only(TAKE)
    answers &= ~upper_equivalents(answers)
    while answers:
        known = known_after(walk, beaten_by(walk, node, card, lowest_bit(answers)), True)
        if known == LOST:
            return False
        untried |= 0 if known == WON else answers & -answers
        answers &= answers - 1
    if not untried:
        return True

    cdef Order order = order_of(walk, node, True, card, untried)
    cdef Py_ssize_t reply = order.first
    while wins_after(walk, after_reply(walk, node, card, reply), reply != TAKE, favoured):
        untried ^= only(reply)
        if not untried:
            return True
        reply = next_move(order, untried)
        favoured = True
    return False


cdef inline Node taken(Node node, Py_ssize_t card) noexcept nogil:
    node.defender_and_stock ^= only(card)
    return node


cdef inline Node beaten_by(const Walk* walk, Node node, Py_ssize_t card, Py_ssize_t answer) noexcept nogil:
    """The answer is not below the card, so it keeps its name when those move up."""
    node = moved_up(node, walk.below[card])
    node.defender_and_stock ^= only(answer)
    return moved_up(node, walk.below[answer])


cdef inline Node after_reply(const Walk* walk, Node node, Py_ssize_t card, Py_ssize_t reply) noexcept nogil:
    return taken(node, card) if reply == TAKE else beaten_by(walk, node, card, reply)


cdef inline Knowledge known_after(Walk* walk, Node node, bint beaten) noexcept nogil:
    """What the rules or the cache say, without a search, of the fate of the attacker of a bout that has just ended."""
    cdef Verdict end
    if time_to_draw(rules_of(walk), attacker_of(node), defender_of(node), node.left):
        node = refilled(&walk.search.stock, node)
        end = verdict(rules_of(walk), attacker_of(node), defender_of(node))
        if end != PLAY_ON:
            return walk.last_attacker_wins_draw if end == DRAWN else end == ATTACKER_OUT
    if beaten:
        node = turned(node)
    if is_stuck_with_joker(rules_of(walk), node):
        return LOST ^ beaten
    return (WON if defender_dares_not_beat(rules_of(walk), node) or runs_out(node) else probe(walk, node)) ^ beaten


cdef inline bint wins_after(Walk* walk, Node node, bint beaten, bint favoured) noexcept nogil:
    """Whether the attacker of a bout that has just ended wins. The game must not be over."""
    cdef Py_ssize_t left = node.left
    cdef int kind = -1
    if time_to_draw(rules_of(walk), attacker_of(node), defender_of(node), left):
        if not (attacker_of(node) and defender_of(node)):
            kind = refill_kind(node, beaten)
        node = refilled(&walk.search.stock, node)
    cdef bint won = attacker_wins(walk, turned(node) if beaten else node, favoured ^ beaten) ^ beaten
    if kind >= 0:
        note_refill(walk, left, kind, won)
    return won
