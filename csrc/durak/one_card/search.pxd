# The search for bouts of one card: depth first, asking only whether the attacker wins. docs/search-durnius.md explains
# it and proves its shortcuts.
#
# `favoured` is a guess that the attacker does win. It decides where to spend effort, and never changes an answer.

from libc.stdint cimport uint64_t

from bits cimport lowest_bit
from durak.core.cards cimport Cards, only
from durak.core.rules cimport (
    ATTACKER_OUT, BOTH_OUT_DRAWS, DRAWN, JOKERS, MAY_TAKE, NO_MOVE, PLAY_ON, REFILL_EVERY_BOUT, SHORT_DECK, TAKE, Hands,
    Moves, Verdict, end_bout, replies,
)
from durak.core.search cimport Search, must_stop
from durak.core.state cimport State, legal_moves
from durak.core.table cimport MISS
from durak.one_card.memory cimport (
    LOST, WON, Knowledge, needs_table, prepare_memory, recall, recall_from_table, remember, remember_in_table,
)
from durak.one_card.node cimport (
    Node, Walk, after_lead, attacks_last, distinct_leads, prepare_moves, runs_out, upper_twins,
)
from durak.one_card.order cimport Order, next_move, order_of, prepare_order

# What the proofs of this search's keys, draws, twins and running out allow for. Other rules get the other search.
cdef enum:
    ONE_CARD_RULES = JOKERS | MAY_TAKE | REFILL_EVERY_BOUT | BOTH_OUT_DRAWS | SHORT_DECK


cdef inline bint one_card_succeeds(Search* search, const State* state, bint draw_will_do) noexcept nogil:
    cdef Walk walk
    cdef bint defending = state.attack_count != 0
    cdef bint succeeded
    walk.search = search[0]
    walk.last_attacker_wins_draw = search.rules & BOTH_OUT_DRAWS and draw_will_do == (attacks_last(state) != defending)
    prepare_walk(&walk)
    if defending:
        succeeded = some_reply_wins(&walk, state)
    else:
        succeeded = some_lead_wins(&walk, state.hands.attacker, state.hands.defender, state.hands.left, True)
    search[0] = walk.search
    return succeeded


cdef inline void prepare_walk(Walk* walk) noexcept nogil:
    prepare_moves(walk)
    prepare_memory(walk)
    prepare_order(walk)


cdef inline bint some_reply_wins(Walk* walk, const State* state) noexcept nogil:
    """For a search that begins with a card on the table."""
    cdef Node node = state.hands
    cdef Py_ssize_t reply, card = state.attacks[0]
    cdef Moves untried = legal_moves(state)
    cdef Knowledge known
    while untried:
        reply = lowest_bit(untried)
        known = known_after(walk, node, only(card if reply == TAKE else reply), reply != TAKE)
        if known == LOST or known != WON and not wins_after(walk, node, card, reply, False):
            walk.search.move = reply
            return True
        untried ^= only(reply)
    return False


cdef inline bint attacker_wins(Walk* walk, Node node, bint favoured) noexcept nogil:
    """Search a node that the cache does not hold."""
    cdef bint won
    if must_stop(&walk.search):
        return False
    if needs_table(walk, node):
        won = large_node_wins(walk, node, favoured)
    else:
        won = some_lead_wins(walk, node.attacker, node.defender, node.left, favoured)
    if not walk.search.stopped:
        remember(walk, node, won)
    return won


cdef inline bint large_node_wins(Walk* walk, Node node, bint favoured) noexcept nogil:
    cdef uint64_t nodes_before = walk.search.counters.nodes
    cdef int won = recall_from_table(walk, node)
    if won == MISS:
        won = some_lead_wins(walk, node.attacker, node.defender, node.left, favoured)
        if not walk.search.stopped:
            remember_in_table(walk, node, won, walk.search.counters.nodes - nodes_before)
    return won


cdef inline bint some_lead_wins(
    Walk* walk, Cards attacker, Cards defender, Py_ssize_t left, bint favoured
) noexcept nogil:
    # The one call that the compiler cannot inline. A node in pieces is passed in registers.
    cdef Node node = Hands(attacker, defender, left)
    cdef Cards untried = distinct_leads(walk, node)
    if not untried:
        return False
    if favoured and untried & (untried - 1) and some_lead_is_known_to_win(walk, node, untried):
        return True

    cdef Order order = order_of(walk, node, False, NO_MOVE, untried)
    cdef Py_ssize_t card = order.first
    while not lead_wins(walk, after_lead(node, card), card, favoured):
        untried ^= only(card)
        if not untried:
            return False
        card = next_move(order, untried)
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
    cdef Cards answers = node.defender & walk.beaters[card]
    if replies(walk.search.rules, answers) & only(TAKE) and known_after(walk, node, only(card), False) != WON:
        return False
    while answers and known_after(walk, node, answers & -answers, True) == WON:
        answers &= answers - 1
    return not answers


cdef inline bint lead_wins(Walk* walk, Node node, Py_ssize_t card, bint favoured) noexcept nogil:
    """Whether every reply to the card on the table loses. All are looked up before any is searched."""
    cdef Cards answers = node.defender & walk.beaters[card]
    cdef Moves untried = 0
    cdef Knowledge known
    if replies(walk.search.rules, answers) & only(TAKE):
        known = known_after(walk, node, only(card), False)
        if known == LOST:
            return False
        untried = 0 if known == WON else only(TAKE)
    answers &= ~upper_twins(walk, node, answers)
    while answers:
        known = known_after(walk, node, answers & -answers, True)
        if known == LOST:
            return False
        untried |= 0 if known == WON else answers & -answers
        answers &= answers - 1
    if not untried:
        return True

    cdef Order order = order_of(walk, node, True, card, untried)
    cdef Py_ssize_t reply = order.first
    while wins_after(walk, node, card, reply, favoured):
        untried ^= only(reply)
        if not untried:
            return True
        reply = next_move(order, untried)
        favoured = True
    return False


cdef inline Knowledge known_after(Walk* walk, Node node, Cards moved, bint beaten) noexcept nogil:
    """What the rules or the cache say, without a search, of the fate of this bout's attacker."""
    node.defender ^= moved
    cdef Verdict end = end_bout(walk.search.rules, &walk.search.stock, &node, beaten)
    if end != PLAY_ON:
        return walk.last_attacker_wins_draw if end == DRAWN else end == ATTACKER_OUT
    return (WON if runs_out(node) else recall(walk, node)) ^ beaten


cdef inline bint wins_after(Walk* walk, Node node, Py_ssize_t card, Py_ssize_t reply, bint favoured) noexcept nogil:
    """Whether this bout's attacker wins. The reply must not end the game."""
    cdef bint beaten = reply != TAKE
    node.defender ^= only(reply if beaten else card)
    end_bout(walk.search.rules, &walk.search.stock, &node, beaten)
    return attacker_wins(walk, node, favoured ^ beaten) ^ beaten
